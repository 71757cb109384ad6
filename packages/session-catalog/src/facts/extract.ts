import { changeReader, type SessionHeader } from "@baton/session-format";
import type { PlacedEntry } from "../text-index/placed-entries.ts";
import type { FactTable } from "../text-index/schema.ts";
import { collectCharges } from "./charges.ts";
import { collectCommits } from "./commits.ts";
import { collectEdits } from "./edits.ts";
import type { FactCollector, FactRow } from "./fact-collector.ts";
import { collectTraits } from "./traits.ts";

const COLLECTORS: Record<FactTable, (header: SessionHeader) => FactCollector> = {
  traits: collectTraits,
  charges: collectCharges,
  edits: collectEdits,
  commits: collectCommits,
};

export type Facts = Record<FactTable, FactRow[]>;

/** Gathers the rows of every fact table in one pass over the entries. */
export function collectFacts(header: SessionHeader): { add(placed: PlacedEntry): void; finish(): Facts } {
  const collectors = Object.entries(COLLECTORS).map(([table, start]) => [table, start(header)] as const);
  const readChanges = changeReader<PlacedEntry>();
  return {
    add(placed) {
      const finished = readChanges(placed.entry, placed);
      for (const [, collector] of collectors) collector.add(placed, finished);
    },
    finish: () => Object.fromEntries(collectors.map(([table, collector]) => [table, collector.finish()])) as Facts,
  };
}
