import { handoffOf } from "@baton/session-format";
import type { SessionSource } from "@baton/session-import";
import { collectFacts } from "../facts/extract.ts";
import { type Dependencies, recordInto } from "../files.ts";
import { BlockPacker } from "../text-index/block-packer.ts";
import { PassageReader } from "../text-index/passages.ts";
import { placedEntries } from "../text-index/placed-entries.ts";
import { BRIEF, printWith } from "../text-index/prints.ts";
import type { ReadResult, ReadTask } from "../text-index/records.ts";
import { readOutline, skimOutline } from "./summarize.ts";

export async function readFile(task: ReadTask, sources?: readonly SessionSource[]): Promise<ReadResult> {
  if (!task.withText) return skimOutline(task, sources);
  const dependencies: Dependencies = {};
  const onPath = recordInto(dependencies);
  let content: ReadResult["content"];
  const options = { skip: ["images", "name"] as const, nativeSubagents: true, onPath, since: {} };
  const result = await readOutline(task, sources, options, (session, start) => {
    const whole = start === undefined;
    const packer = new BlockPacker(whole ? {} : (task.earlier?.open ?? {}));
    const passages = new PassageReader();
    const prints = new Int32Array(session.nodes.length);
    const facts = collectFacts(session.header);
    for (const placed of placedEntries(session, start ?? 0)) {
      const at = placed.position - (start ?? 0);
      let [said, other] = [0, 0];
      for (const [kind, passage] of passages.read(placed)) {
        packer.add(kind, passage);
        if (kind === "said" && passage.part !== "thinking") said = printWith(said, passage.text);
        else other = printWith(other, passage.text);
      }
      // A hand-off keeps only what was said as it is, and a fork may lack a subagent's transcript.
      if (!placed.inSubagent) prints[at] = said || other;
      if (handoffOf(placed.entry)) prints[at] = BRIEF;
      facts.add(placed);
    }
    content = { whole, blocks: packer.finish(), prints, facts: facts.finish() };
  });
  const before = content?.whole === false ? task.earlier?.dependencies : undefined;
  return { ...result, dependencies: { ...before, ...dependencies }, content };
}
