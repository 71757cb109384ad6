import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { medianRun } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { bytesOf, MB, RARE_WORD } from "../workload/files.ts";
import type { History } from "../workload/history.ts";

const MOST = { scans: 2, firstScans: 80, sizeShare: 0.15, timesSlower: 3, megabytes: 500 };

/** Each a command, and how many rows it must give. */
function commandsFor({ sessions }: History): [args: string[], rows: number][] {
  const rare = sessions.filter((session) => session.rare).length;
  return [
    [["search", RARE_WORD], Math.min(rare, 50)],
    [["search", "theme", "loading", "error"], 50],
    [["search", "the", "and", "to"], 50],
    [["search", '"in the"'], 50],
    [["search", "why did the theme fail to load?", "--limit", "5"], 5],
    [["search", "tehme", "loadi", "--limit", "5"], 5],
    [["--search", RARE_WORD], rare],
    [["--search", "in the", "--limit", "300"], 300],
    [["list", "--limit", "369"], 369],
    [["list", "--model", "opus", "--limit", "50"], 50],
  ];
}

/** Search and list beside one ripgrep scan of the same files, and then with `larger` beside themselves. */
export async function* historySearchLines(
  programs: Programs,
  runs: number,
  history: History,
  larger?: History,
): AsyncGenerator<Line> {
  const scan = (await medianRun(runs, async () => ripgrepScan(history))).seconds;
  const inScans = (work: string, run: Run, most: number): Line =>
    line(
      work,
      cell(run),
      `${(run.seconds / scan).toFixed(1)} ripgrep scans of ${scan.toFixed(2)} s`,
      `at most ${most}`,
      run.seconds <= most * scan,
    );

  const first = await firstSearch(programs, history);
  yield inScans(`First search of ${Math.round(bytesOf(history) / MB)} MB, with no index`, first, MOST.firstScans);
  const share = statSync(join(agentDirOf(history), "baton/catalog/index.db")).size / bytesOf(history);
  const size = `${Math.round((share * bytesOf(history)) / MB)} MB`;
  yield line("Index size", size, `${(share * 100).toFixed(1)}% of the store`, "under 15%", share < MOST.sizeShare);
  const times: number[] = [];
  for (const [args, rows] of commandsFor(history)) {
    const run = await medianRun(runs, () => find(programs, history, args, rows));
    times.push(run.seconds);
    yield inScans(`\`${args.join(" ")}\``, run, MOST.scans);
  }
  if (!larger) return;

  const scale = bytesOf(larger) / bytesOf(history);
  const long = await firstSearch(programs, larger);
  const isLinear = long.seconds <= first.seconds * scale * 1.25 && (long.megabytes ?? 0) < MOST.megabytes;
  const slower = (run: Run, before: number): string => `${(run.seconds / before).toFixed(1)} times as long`;
  yield line(
    `First search of ${Math.round(scale)} times as much`,
    cell(long),
    slower(long, first.seconds),
    "linear, under 500 MB",
    isLinear,
  );
  for (const [at, [args, rows]] of commandsFor(larger).entries()) {
    const run = await medianRun(runs, () => find(programs, larger, args, rows));
    const before = times[at] as number;
    yield line(
      `\`${args.join(" ")}\` there`,
      cell(run),
      slower(run, before),
      "at most 3",
      run.seconds <= before * MOST.timesSlower,
    );
  }
}

/** Sessions in Baton's own format are nearly all text, where other agents' are mostly bookkeeping. */
export async function* ownFormatLines(
  programs: Programs,
  agentDir: string,
  sessions: { bytes: number; rare: boolean }[],
): AsyncGenerator<Line> {
  rmSync(join(agentDir, "baton"), { recursive: true, force: true });
  const run = await programs.run([programs.baton, "search", RARE_WORD, "--all", "--json", "--agent-dir", agentDir]);
  assert.equal(JSON.parse(run.stdout).length, sessions.filter(({ rare }) => rare).length);
  const [bytes, { size }] = [bytesOf({ sessions }), statSync(join(agentDir, "baton/catalog/index.db"))];
  const index = `index of ${Math.round(size / MB)} MB`;
  yield line(`First search of ${Math.round(bytes / MB)} MB in Baton's own format`, cell(run), index);
}

const agentDirOf = ({ home }: History): string => `${home}-agent`;

function firstSearch(programs: Programs, history: History): Promise<Run> {
  rmSync(agentDirOf(history), { recursive: true, force: true });
  return find(programs, history, ...(commandsFor(history)[0] as [string[], number]));
}

async function find(programs: Programs, history: History, args: string[], rows: number): Promise<Run> {
  const words = [programs.baton, ...args, "--all", "--json", "--agent-dir", agentDirOf(history)];
  const run = await programs.run(words, { HOME: history.home });
  assert.equal(JSON.parse(run.stdout).length, rows, args.join(" "));
  return run;
}

/** A rare word, so that ripgrep reads every file to its end. */
function ripgrepScan({ home, sessions }: History): Run {
  const start = performance.now();
  const { stdout, error } = spawnSync("rg", ["--hidden", "--no-ignore", "-ic", RARE_WORD, home], { encoding: "utf8" });
  if (error) throw new Error("This group needs ripgrep.", { cause: error });
  assert.equal(stdout.trim().split("\n").length, sessions.filter(({ rare }) => rare).length);
  return { seconds: (performance.now() - start) / 1000 };
}
