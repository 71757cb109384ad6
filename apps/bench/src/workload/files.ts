import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { type SessionFacts, type SessionShape, sessionLines } from "./session-lines.ts";

export interface SessionFile extends SessionFacts {
  path: string;
}

export const MB = 1e6;
export const RARE_WORD = "quokkaflux";
const PROJECTS = 40;
const PLANTED_EVERY = 400;

export const bytesOf = ({ sessions }: { sessions: { bytes: number }[] }): number =>
  sessions.reduce((sum, { bytes }) => sum + bytes, 0);

export function writeSession(path: string, shape: SessionShape): SessionFile {
  const facts = { id: "", bytes: 0, entries: 0, messages: 0, turns: 0, firstKeptTurn: 1 };
  mkdirSync(dirname(path), { recursive: true });
  const fd = openSync(path, "w");
  for (const line of sessionLines(shape, facts)) writeSync(fd, line);
  closeSync(fd);
  return { ...facts, path };
}

/** An agent folder of many sessions, most small and a few large. Some hold the rare word. */
export function writeStore(agentDir: string, count: number, meanBytes: number): (SessionFile & { rare: boolean })[] {
  const weights = [0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.8, 1, 2, 4];
  return Array.from({ length: count }, (_, seed) => {
    const project = `project${seed % PROJECTS}`;
    const rare = seed % PLANTED_EVERY === 7;
    const path = join(agentDir, "sessions", `--srv-${project}--`, `${seed}.jsonl`);
    const bytes = meanBytes * (weights[seed % weights.length] as number);
    return { ...writeSession(path, { seed, cwd: `/srv/${project}`, bytes, planted: rare ? RARE_WORD : "" }), rare };
  });
}

/** Generates a workload once. Its facts are noted beside it, and the note is written last. */
export function generatedOnce<Facts>(note: string, generate: () => Facts): Facts {
  if (!existsSync(note)) writeFileSync(note, JSON.stringify(generate()));
  return JSON.parse(readFileSync(note, "utf8"));
}
