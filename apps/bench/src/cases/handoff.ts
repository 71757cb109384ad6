import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { medianRun } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { readCorpusText } from "../workload/corpus-text.ts";
import { generatedOnce, MB } from "../workload/files.ts";
import { writeOne } from "../workload/history.ts";

/** The generator picks the agent by the seed. */
const ROUTES = [
  { from: "Claude Code", seed: 1, to: "codex", folder: ".codex" },
  { from: "Codex", seed: 0, to: "claude-code", folder: ".claude" },
];
const SIZES = [
  { size: 4, target: "under 1 s", isMet: ({ seconds }: Run) => seconds < 1 },
  { size: 100, target: "under 400 MB", isMet: ({ megabytes = Infinity }: Run) => megabytes < 400 },
];

/** Hands off transcripts that were never compacted, so all of each must be read. */
export async function* handoffs(programs: Programs, corpusDir: string, runs: number): AsyncGenerator<Line> {
  const corpus = await readCorpusText(corpusDir);
  for (const { size, target, isMet } of SIZES) {
    for (const { from, seed, to, folder } of ROUTES) {
      const home = join(programs.dir, "workloads", `handoff-${size}mb`);
      const { path } = generatedOnce(`${home}-${seed}.json`, () => writeOne(home, corpus, seed, size * MB, 1e12));
      const run = await medianRun(runs, async () => {
        const { stdout, ...run } = await programs.run([programs.baton, "handoff", path, "--to", to, "--json"]);
        checkAndRemove(join(programs.dir, "home", folder), JSON.parse(stdout).id);
        return run;
      });
      yield line(`Hand ${size} MB of ${from} to ${to}`, cell(run), "", target, isMet(run));
    }
  }
}

function checkAndRemove(store: string, id: string): void {
  const name = readdirSync(store, { recursive: true, encoding: "utf8" }).find((one) => one.endsWith(`${id}.jsonl`));
  const written = readFileSync(join(store, name ?? ""), "utf8");
  assert(written.length > 250_000 && written.includes("baton show"), "The new session is far short of its budget");
  rmSync(store, { recursive: true });
}
