import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { cpus, homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { appendCosts } from "./cases/append.ts";
import { BACKUP_HEAD, backupMemoryLines, folderBackupLines, postgresBackupLines } from "./cases/backup.ts";
import { carryOnCase } from "./cases/carry-on.ts";
import { exportCase } from "./cases/export.ts";
import { findCase } from "./cases/find.ts";
import { firstScreenCase } from "./cases/first-screen.ts";
import { handoffs } from "./cases/handoff.ts";
import { historyQuestionLines } from "./cases/history-questions.ts";
import { HISTORY_HEAD, historySearchLines } from "./cases/history-search.ts";
import { largeTranscripts } from "./cases/large-transcript.ts";
import { rankingTable } from "./cases/ranking.ts";
import { secretScan } from "./cases/secrets.ts";
import { type Case, measure } from "./measure.ts";
import { startMockModel } from "./mock-model.ts";
import { Programs } from "./programs.ts";
import { meetsTarget, TABLE_HEAD, tableRow } from "./report.ts";
import { generatedOnce, MB, type SessionFile, writeSession, writeStore } from "./workload/files.ts";
import { historyIn } from "./workload/history.ts";
import type { SessionShape } from "./workload/session-lines.ts";

const { values: flags } = parseArgs({
  options: {
    dir: { type: "string", default: join(homedir(), ".cache/baton-bench") },
    node: { type: "string" },
    runs: { type: "string", default: "5" },
    only: { type: "string" },
    corpus: { type: "string", default: fileURLToPath(new URL("../../../../shared/corpus", import.meta.url)) },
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
const inStore = (how: Parameters<typeof findCase>[3]): ReturnType<typeof findCase> =>
  findCase(
    programs,
    store,
    generatedOnce(`${store}.json`, () => writeStore(store, 2000, 0.44 * MB)),
    how,
  );

/** Lazy, so that only the workloads of the chosen groups are generated. */
const groups: Record<string, () => Case[]> = {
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
  append: () => [],
  "large-transcript": () => [],
  handoff: () => [],
  history: () => [],
  "history-10x": () => [],
  questions: () => [],
  ranking: () => [],
  backup: () => [],
  postgres: () => [],
  secrets: () => [],
};

const chosen = flags.only?.split(",") ?? Object.keys(groups);
const unknown = chosen.find((name) => !Object.hasOwn(groups, name));
if (unknown) throw new Error(`No group ${unknown}. --only takes any of ${Object.keys(groups).join(",")}.`);

const version = execFileSync(programs.node, ["--version"], { encoding: "utf8" }).trim();
console.log(
  `Node ${version}, ${cpus().length} cores of ${cpus()[0]?.model}. Median time and peak memory of ${runs} runs.\n`,
);
console.log(TABLE_HEAD);
for (const name of chosen) {
  for (const one of groups[name]?.() ?? []) {
    const outcome = await measure(one, runs);
    console.log(tableRow(outcome));
    if (!meetsTarget(outcome)) process.exitCode = 1;
  }
}
if (chosen.includes("append")) {
  const [fresh, large] = (await appendCosts(dir, [sized(0.001), sized(100)])).map(Math.round);
  console.log(`\nOne append takes Baton ${fresh} µs in a new session and ${large} µs in one of 100 MB.`);
}
if (chosen.includes("handoff")) {
  for await (const { line, met } of handoffs(programs, flags.corpus, runs)) {
    console.log(`\n${line}`);
    if (!met) process.exitCode = 1;
  }
}
if (chosen.includes("large-transcript")) {
  for await (const { line, met } of largeTranscripts(programs, flags.corpus, Math.min(runs, 3))) {
    console.log(`\n${line}`);
    if (!met) process.exitCode = 1;
  }
}
if (chosen.includes("history") || chosen.includes("history-10x")) {
  const history = await historyIn(data, flags.corpus, 450);
  const larger = chosen.includes("history-10x") ? await historyIn(data, flags.corpus, 4500) : undefined;
  console.log(`\n${HISTORY_HEAD}`);
  for await (const { text, isMet } of historySearchLines(programs, runs, history, larger)) {
    console.log(text);
    if (!isMet) process.exitCode = 1;
  }
}
if (chosen.includes("secrets")) {
  const { line, met } = await secretScan(programs, await historyIn(data, flags.corpus, 450), runs);
  console.log(`\n${line}`);
  if (!met) process.exitCode = 1;
}
if (chosen.includes("questions")) {
  console.log(`\n${HISTORY_HEAD}`);
  for await (const { text, isMet } of historyQuestionLines(programs, runs, await historyIn(data, flags.corpus, 450))) {
    console.log(text);
    if (!isMet) process.exitCode = 1;
  }
}
if (chosen.includes("ranking")) console.log(`\n${await rankingTable(dir, flags.corpus)}`);
const backupLines = [];
if (chosen.includes("backup")) {
  const history = await historyIn(data, flags.corpus, 450);
  backupLines.push(folderBackupLines(programs, runs, history), backupMemoryLines(programs, history));
}
if (chosen.includes("postgres")) {
  backupLines.push(postgresBackupLines(programs, runs, await historyIn(data, flags.corpus, 200, 10_000)));
}
if (backupLines.length > 0) console.log(`\n${BACKUP_HEAD}`);
for (const lines of backupLines) {
  for await (const { text, isMet } of lines) {
    console.log(text);
    if (!isMet) process.exitCode = 1;
  }
}
