import { type Entry, isPrivate, type Session, subagentOf } from "@baton/session-format";

export interface PlacedEntry {
  entry: Entry;
  /** The index in the whole session of this entry, or of the one that holds its subagent. */
  position: number;
  /** The id of the entry at `position`, which is the one that a reader can be taken to. */
  entryId: string;
  inSubagent: boolean;
  /** Whether a share leaves its text out. */
  isPrivate: boolean;
}

/** Each entry, followed by those of the subagent that it holds. The first is at `start`. */
export function* placedEntries(session: Session, start: number): Generator<PlacedEntry> {
  const takenBack = new Set(editedIds(session.entries(session.nodes.filter(({ type }) => type === "context_edit"))));
  for (const [at, node] of session.nodes.entries()) {
    const top = session.sharedEntry(node);
    const pending = [top];
    for (let entry = pending.pop(); entry; entry = pending.pop()) {
      const inSubagent = entry !== top;
      const isHidden = takenBack.has(entry.id) || isPrivate(entry);
      yield { entry, position: start + at, entryId: node.id, inSubagent, isPrivate: isHidden };
      const inner = subagentOf(entry)?.entries ?? [];
      for (const id of editedIds(inner)) takenBack.add(id);
      for (const one of inner.toReversed()) pending.push(one);
    }
  }
}

function* editedIds(entries: Iterable<Entry>): Generator<string> {
  for (const entry of entries) if (entry.type === "context_edit") yield entry.targetId;
}
