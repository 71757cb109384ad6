import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { cpus, homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { answerLines, type QuestionSet } from "./cases/answers.ts";
import { appLines } from "./cases/app.ts";
import { appendCosts } from "./cases/append.ts";
import { backupMemoryLines, folderBackupLines, postgresBackupLines } from "./cases/backup.ts";
import { blameLines } from "./cases/blame-accuracy.ts";
import { carryOnCase } from "./cases/carry-on.ts";
import { cursorLines } from "./cases/cursor.ts";
import { exportCase } from "./cases/export.ts";
import { findCase } from "./cases/find.ts";
import { firstScreenCase } from "./cases/first-screen.ts";
import { handoffs } from "./cases/handoff.ts";
import { historyQuestionLines } from "./cases/history-questions.ts";
import { historySearchLines, ownFormatLines } from "./cases/history-search.ts";
import { homeScreenLines } from "./cases/home-screen.ts";
import { largeTranscripts } from "./cases/large-transcript.ts";
import { mcpLines } from "./cases/mcp.ts";
import { secretScan } from "./cases/secrets.ts";
import { teamLines } from "./cases/team.ts";
import { type Case, measure } from "./measure.ts";
import { startMockModel } from "./mock-model.ts";
import { Programs } from "./programs.ts";
import { type Line, line, lineBesidePi, TABLE_HEAD } from "./report.ts";
import { generatedOnce, MB, type SessionFile, writeSession, writeStore } from "./workload/files.ts";
import { type History, historyIn } from "./workload/history.ts";
import { recordedHistory } from "./workload/recorded-history.ts";
import type { SessionShape } from "./workload/session-lines.ts";

const { values: flags } = parseArgs({
  options: {
    dir: { type: "string", default: join(homedir(), ".cache/baton-bench") },
    node: { type: "string" },
    runs: { type: "string", default: "5" },
    only: { type: "string" },
    corpus: { type: "string", default: fileURLToPath(new URL("../../../../shared/corpus", import.meta.url)) },
    mirrors: { type: "string" },
  },
});
const dir = resolve(flags.dir);
const runs = Number(flags.runs);
if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number above 0.");
const programs = new Programs(dir, flags.node);
const mock = await startMockModel();
const data = join(dir, "workloads");
mkdirSync(data, { recursive: true });

function session(name: string, shape: Partial<SessionShape>): SessionFile {
  const write = (): SessionFile => writeSession(join(data, `${name}.jsonl`), { seed: 1, cwd: programs.cwd, ...shape });
  return generatedOnce(join(data, `${name}.json`), write);
}
const sized = (megabytes: number): SessionFile =>
  session(`${megabytes}mb`, { bytes: megabytes * MB, compactEveryBytes: 0.7 * MB });
const store = join(data, "store");
const storeSessions = (): ReturnType<typeof writeStore> =>
  generatedOnce(`${store}.json`, () => writeStore(store, 2000, 0.44 * MB));
const inStore = (how: Parameters<typeof findCase>[3]): ReturnType<typeof findCase> =>
  findCase(programs, store, storeSessions(), how);

/** Lazy, so that only the workloads of the chosen groups are generated. */
const besidePi: Record<string, () => Case[]> = {
  export: () => [
    { work: "Export 2.3 MB", ...exportCase(programs, sized(2.3)), target: { timesFaster: 1.5, sizeShare: 0.3 } },
    { work: "Export 10 MB", ...exportCase(programs, sized(10)) },
    { work: "Export 100 MB", ...exportCase(programs, sized(100)), target: { timesFaster: 5, megabytes: 300 } },
  ],
  resume: () => [
    { work: "Resume 10 MB, one reply", ...carryOnCase(programs, sized(10), mock, "resume") },
    {
      work: "Resume 100 MB, one reply",
      ...carryOnCase(programs, sized(100), mock, "resume"),
      target: { timesFaster: 5, megabytes: 200 },
    },
  ],
  fork: () => [
    { work: "Fork 10 MB, one reply", ...carryOnCase(programs, sized(10), mock, "fork") },
    {
      work: "Fork 100 MB, one reply",
      ...carryOnCase(programs, sized(100), mock, "fork"),
      target: { timesFaster: 6, megabytes: 200 },
    },
  ],
  list: () => [
    { work: "List 2,000 sessions, 0.9 GB, first time", ...inStore("first list"), target: { timesFaster: 3 } },
    { work: "List them again", ...inStore("list"), target: { timesFaster: 40 } },
  ],
  search: () => [
    { work: "Search them for a rare word, cache warm", ...inStore("search"), target: { timesFaster: 20 } },
  ],
  page: () => [
    {
      work: "First screen of a 50,000-entry page",
      ...firstScreenCase(programs, session("50000", { entries: 50_000 })),
      target: { timesFaster: 20 },
    },
  ],
};

const history = (megabytes = 450, sessions?: number): Promise<History> =>
  historyIn(data, flags.corpus, megabytes, sessions);
const onHistory = (lines: typeof appLines, megabytes?: number, sessions?: number) =>
  async function* (): AsyncGenerator<Line> {
    yield* lines(programs, runs, await history(megabytes, sessions));
  };
const piLines = (cases: () => Case[]) =>
  async function* (): AsyncGenerator<Line> {
    for (const one of cases()) yield lineBesidePi(await measure(one, runs));
  };

const own = (name: string): string => fileURLToPath(new URL(`../questions/${name}.tsv`, import.meta.url));
const QUESTIONS: Record<"git-sync" | "cli", QuestionSet[]> = {
  "git-sync": [
    { about: "questions of four kinds", path: join(flags.corpus, "../questions.tsv"), target: [0.8, 0.9] },
    { about: "pasted errors, typos and half words", path: own("git-sync") },
  ],
  cli: [
    { about: "questions of six kinds", path: own("cli") },
    { about: "more of them, never tuned on", path: own("cli-unseen"), target: [0.8, 0.9] },
    { about: "paraphrases and why-questions, never tuned on", path: own("cli-reworded") },
  ],
};

const groups: Record<string, () => AsyncGenerator<Line>> = {
  ...Object.fromEntries(Object.entries(besidePi).map(([name, cases]) => [name, piLines(cases)])),
  async *append() {
    const [fresh, large] = (await appendCosts(dir, [sized(0.001), sized(100)])).map(Math.round);
    yield line("One append to 100 MB", `${large} µs`, `${fresh} µs in a new session`);
  },
  "large-transcript": () => largeTranscripts(programs, flags.corpus, Math.min(runs, 3)),
  handoff: () => handoffs(programs, flags.corpus, runs),
  history: onHistory(historySearchLines),
  async *"history-10x"() {
    yield* historySearchLines(programs, runs, await history(), await history(4500));
  },
  async *"own-format"() {
    yield* ownFormatLines(programs, store, storeSessions());
  },
  cursor: () => cursorLines(programs, runs, data),
  team: () => teamLines(programs, runs),
  home: onHistory(homeScreenLines),
  questions: onHistory(historyQuestionLines),
  mcp: onHistory(mcpLines),
  secrets: onHistory(secretScan),
  app: onHistory(appLines, 500, 5000),
  backup: onHistory(folderBackupLines),
  "backup-memory": onHistory((_, __, home) => backupMemoryLines(programs, home)),
  postgres: onHistory(postgresBackupLines, 200, 10_000),
  async *answers() {
    const indexes = join(dir, "answers");
    rmSync(indexes, { recursive: true, force: true });
    for (const name of ["git-sync", "cli"] as const) {
      const recorded = recordedHistory(data, resolve(flags.mirrors ?? dir), name);
      yield* answerLines(indexes, recorded, QUESTIONS[name]);
      yield* blameLines(indexes, recorded);
    }
  },
};

// history-10x begins with the lines of history.
const chosen = flags.only?.split(",") ?? Object.keys(groups).filter((name) => name !== "history");
const unknown = chosen.find((name) => !Object.hasOwn(groups, name));
if (unknown) throw new Error(`No group ${unknown}. --only takes any of ${Object.keys(groups).join(",")}.`);

const version = execFileSync(programs.node, ["--version"], { encoding: "utf8" }).trim();
console.log(
  `Node ${version}, ${cpus().length} cores of ${cpus()[0]?.model}. Median time and peak memory of ${runs} runs.\n`,
);
console.log(TABLE_HEAD);
for (const name of chosen) {
  for await (const { text, isMet } of groups[name]?.() ?? []) {
    console.log(text);
    if (!isMet) process.exitCode = 1;
  }
}
