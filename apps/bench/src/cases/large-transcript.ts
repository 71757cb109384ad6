import assert from "node:assert/strict";
import { join } from "node:path";
import { summarize } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { readCorpusText } from "../workload/corpus-text.ts";
import { generatedOnce, MB } from "../workload/files.ts";
import { writeOne } from "../workload/history.ts";

const MEGABYTES = 600;
const TARGET_MEGABYTES = 400;
/** The generator picks the agent by the seed. */
const SEEDS = { "Claude Code": 1, Codex: 0 };

/** Dumps a very large transcript of each agent. */
export async function* largeTranscripts(programs: Programs, corpusDir: string, runs: number): AsyncGenerator<Line> {
  const corpus = await readCorpusText(corpusDir);
  const home = join(programs.dir, "workloads", "large-transcripts");
  for (const [agent, seed] of Object.entries(SEEDS)) {
    const { path, text } = generatedOnce(`${home}-${seed}.json`, () =>
      writeOne(home, corpus, seed, MEGABYTES * MB, 1e12),
    );
    const done: Run[] = [];
    for (let round = 0; round < runs; round++) {
      const { stdout, ...run } = await programs.run([programs.baton, "--dump", path]);
      assert(stdout.length > text.output, "The dump lacks tool output");
      done.push(run);
    }
    const run = summarize(done);
    const target = `under ${TARGET_MEGABYTES} MB`;
    yield line(`Dump ${MEGABYTES} MB of ${agent}`, cell(run), "", target, (run.megabytes ?? 0) < TARGET_MEGABYTES);
  }
}
