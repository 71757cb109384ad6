import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CorpusText, readCorpusText } from "./corpus-text.ts";
import { generatedOnce, MB, RARE_WORD } from "./files.ts";
import { type Call, claudeCodeRecorder, codexRecorder, uuid } from "./history-records.ts";
import { reworder } from "./rewording.ts";
import { Writer } from "./writer.ts";

/** Measured on 369 public sessions of Claude Code and Codex: megabytes in all, and of each kind of text. */
const REAL = { sessions: 369, codexSessions: 51, bytes: 446, said: 8, arguments: 14, output: 65 };
/** Sizes as multiples of the mean. The largest real session is 4 MB. */
const SIZES = [0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.8, 3.2];
const PROJECTS = 12;
const PLANTED_EVERY = 90;
const LAST_DAY = Date.parse("2026-06-30T12:00:00Z");
const SPAN_MS = 180 * 86_400_000;

export interface HistorySession {
  id: string;
  path: string;
  cwd: string;
  bytes: number;
  /** Characters of each kind of text. */
  text: { said: number; arguments: number; output: number };
  /** Whether its last prompt holds the rare word. */
  rare: boolean;
}

export interface History {
  home: string;
  sessions: HistorySession[];
}

/** A home folder with Claude Code's and Codex's sessions, in the proportions of a real history, newest first. */
export function writeHistory(home: string, corpus: CorpusText, bytes: number, meanBytes = 1.21e6): HistorySession[] {
  const count = Math.round(bytes / meanBytes);
  return Array.from({ length: count }, (_, seed) => {
    const size = meanBytes * (SIZES[seed % SIZES.length] as number);
    return writeOne(home, corpus, seed, size, LAST_DAY - (seed / count) * SPAN_MS);
  });
}

export function writeOne(home: string, corpus: CorpusText, seed: number, size: number, start: number): HistorySession {
  const writer = new Writer(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
  const pick = <Item>(items: Item[]): Item => items[writer.below(items.length)] as Item;
  const project = writer.below(writer.below(PROJECTS) + 1);
  const reword = reworder(writer, project, seed);
  const id = uuid(writer);
  const cwd = `/srv/project${project}`;
  let time = start;
  const now = (): string => {
    time += writer.below(6000);
    return new Date(time).toISOString();
  };
  const isCodex = (seed * REAL.codexSessions) % REAL.sessions < REAL.codexSessions;
  const branch = writer.below(2) ? "main" : `topic-${writer.below(40)}`;
  const recorder = (isCodex ? codexRecorder : claudeCodeRecorder)({ writer, id, cwd, branch, now });

  const lines: string[] = [];
  const text = { said: 0, arguments: 0, output: 0 };
  let bytes = 0;
  const add = (records: object[]): void => {
    for (const record of records) bytes += Buffer.byteLength(lines[lines.push(JSON.stringify(record)) - 1] ?? "") + 1;
  };
  const take = (kind: keyof typeof text, original: string): string => {
    const reworded = reword(original);
    text[kind] += reworded.length;
    return reworded;
  };
  const share = (kind: keyof typeof text): number => text[kind] / REAL[kind];
  const file = (): string => `src/${reword(pick(["server", "client", "shared"]))}/part${writer.below(30)}.ts`;
  const nextCall = (): Call => {
    if (share("arguments") < share("output")) {
      const { oldText, newText } = pick(corpus.edits);
      return { kind: "edit", path: file(), oldText: take("arguments", oldText), newText: take("arguments", newText) };
    }
    if (writer.below(5) < 2) return { kind: "read", path: file(), output: take("output", pick(corpus.files)) };
    const { command, output } = pick(corpus.commands);
    return { kind: "shell", command: take("arguments", command), output: take("output", output) };
  };

  add(recorder.start());
  for (let step = 0; bytes < size; step++) {
    if (step % 16 === 0) add(recorder.prompt(take("said", pick(corpus.prompts))));
    add(recorder.reply(share("said") < share("output") ? take("said", pick(corpus.replies)) : "", nextCall()));
    while (bytes / REAL.bytes < share("output")) add(recorder.repeat(pick(corpus.files).slice(0, 8000)));
  }
  const rare = seed % PLANTED_EVERY === 7;
  add(recorder.prompt(`${take("said", pick(corpus.prompts))}${rare ? ` ${RARE_WORD}` : ""}`));
  add(recorder.reply(take("said", pick(corpus.replies))));

  const path = join(home, recorder.path);
  mkdirSync(dirname(path), { recursive: true });
  // A very large transcript does not fit in one string.
  for (let at = 0; at < lines.length; at += 10_000) {
    writeFileSync(path, `${lines.slice(at, at + 10_000).join("\n")}\n`, { flag: at > 0 ? "a" : "w" });
  }
  utimesSync(path, time / 1000, time / 1000);
  return { id, path, cwd, bytes, text, rare };
}

/** The history of so many megabytes in `dir`, generated on first use. Pass `home` as a program's HOME. */
export async function historyIn(dir: string, corpusDir: string, megabytes: number, count?: number): Promise<History> {
  const home = join(dir, `history-${megabytes}mb${count ? `-in-${count}` : ""}`);
  const corpus = await readCorpusText(corpusDir);
  return {
    home,
    sessions: generatedOnce(`${home}.json`, () =>
      writeHistory(home, corpus, megabytes * MB, count && (megabytes * MB) / count),
    ),
  };
}
