import type { FinishedCall } from "@baton/session-format";
import type { SqlValue } from "../text-index/database.ts";
import type { PlacedEntry } from "../text-index/placed-entries.ts";

/** The position of a row that comes from the header. Such rows are all replaced at each reading. */
export const IN_HEADER = -1;

/** The position of the entry that the fact comes from, then the table's own columns. */
export type FactRow = [position: number, ...values: SqlValue[]];

/** Sees a whole session, or only its end if it has grown. A call and its result are always seen together. */
export interface FactCollector {
  /** `finished` comes with a tool's result. Its `place` is the entry that holds the call. */
  add(placed: PlacedEntry, finished: FinishedCall<PlacedEntry> | undefined): void;
  finish(): FactRow[];
}
