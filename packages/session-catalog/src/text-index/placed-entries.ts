import { type Entry, type Session, subagentOf } from "@baton/session-format";

export interface PlacedEntry {
  entry: Entry;
  /** The index in the whole session of this entry, or of the one that holds its subagent. */
  position: number;
  /** The id of the entry at `position`, which is the one that a reader can be taken to. */
  entryId: string;
  inSubagent: boolean;
}

/** Each entry, followed by those of the subagent that it holds. The first is at `start`. */
export function* placedEntries(session: Session, start: number): Generator<PlacedEntry> {
  for (const [at, node] of session.nodes.entries()) {
    const top = session.sharedEntry(node);
    const pending = [top];
    for (let entry = pending.pop(); entry; entry = pending.pop()) {
      yield { entry, position: start + at, entryId: node.id, inSubagent: entry !== top };
      for (const inner of subagentOf(entry)?.entries.toReversed() ?? []) pending.push(inner);
    }
  }
}
