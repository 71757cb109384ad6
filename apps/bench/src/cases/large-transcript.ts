import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { readCorpusText } from "../workload/corpus-text.ts";
import { generatedOnce, MB } from "../workload/files.ts";
import { writeOne } from "../workload/history.ts";

const RELEASED_COMMIT = "b9bb6fc";
const MEGABYTES = 600;
const TARGET = { timesFaster: 2, megabytes: 400 };
/** The generator picks the agent by the seed. */
const SEEDS = { "Claude Code": 1, Codex: 0 };

/** Dumps a very large transcript of each agent, with this Baton and with 0.1.0. */
export async function* largeTranscripts(programs: Programs, corpusDir: string, runs: number): AsyncGenerator<Line> {
  const released = buildReleased(join(programs.dir, "baton-0.1.0"));
  const corpus = await readCorpusText(corpusDir);
  const home = join(programs.dir, "workloads", "large-transcripts");
  for (const [agent, seed] of Object.entries(SEEDS)) {
    const { path, text } = generatedOnce(`${home}-${seed}.json`, () =>
      writeOne(home, corpus, seed, MEGABYTES * MB, 1e12),
    );
    const dump = async (program: string): Promise<Run & { length: number }> => {
      const { stdout, ...run } = await programs.run([program, "--dump", path]);
      assert(stdout.length > text.output, `The dump of ${program} lacks tool output`);
      return { ...run, length: stdout.length };
    };
    const [before, now]: [Run[], Run[]] = [[], []];
    for (let round = 0; round < runs; round++) {
      const [old, current] = [await dump(released), await dump(programs.baton)];
      assert(Math.abs(current.length / old.length - 1) < 0.01, "The two dumps differ in length");
      before.push(old);
      now.push(current);
    }
    const [old, current] = [summary(before), summary(now)];
    const timesFaster = old.seconds / current.seconds;
    const met = timesFaster >= TARGET.timesFaster && current.megabytes < TARGET.megabytes;
    const target = `${TARGET.timesFaster}×, under ${TARGET.megabytes} MB`;
    yield line(
      `Dump ${MEGABYTES} MB of ${agent}`,
      cell(current),
      `${timesFaster.toFixed(1)}× 0.1.0 (${cell(old)})`,
      target,
      met,
    );
  }
}

function summary(runs: Run[]): Required<Run> {
  return {
    seconds: median(runs.map((run) => run.seconds)),
    megabytes: Math.max(...runs.map((run) => run.megabytes ?? 0)),
  };
}

function buildReleased(folder: string): string {
  const program = join(folder, "apps/cli/dist/baton.js");
  if (existsSync(program)) return program;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  // From the bundle in `dist`.
  const repository = fileURLToPath(new URL("../../..", import.meta.url));
  const input = execFileSync("git", ["archive", RELEASED_COMMIT], { cwd: repository, maxBuffer: 100 * MB });
  execFileSync("tar", ["-x"], { cwd: folder, input });
  execFileSync("npm", ["run", "build"], { cwd: folder, stdio: ["ignore", 2, 2] });
  return program;
}
