import {
  CUSTOM_TYPES,
  createSession,
  type EntryNode,
  type EntryOf,
  encodeLine,
  isPrivate,
  type JsonObject,
  Session,
  type SessionHeader,
  selectBranch,
  subagentOf,
} from "@baton/session-format";
import { applyEdit, planEdits } from "./context-edits.ts";
import { keptAncestorFinder } from "./kept-ancestor.ts";
import { shareableHeader, stripPrivateFields } from "./private-parts.ts";
import { selectOnlyLastTurns } from "./select-last.ts";

export interface SelectOptions {
  /** Keep abandoned branches too. */
  allBranches?: boolean;
  /** Only the last so many turns, and no name or summary that tells of the others. */
  last?: number;
}

/**
 * The part of a session that is meant for other readers, as a valid session of its own.
 * It is a view: it reads entries from `session` on demand, and is usable only while that is.
 */
export function selectShareable(session: Session, { allBranches, last }: SelectOptions = {}): Session {
  const source = allBranches ? session : selectBranch(session);
  const edits = planEdits(source);
  const { kept, anchors } = sortEntries(source, edits.dropped);
  const keptAncestor = keptAncestorFinder(source, (id) => kept.has(id) || anchors.has(id));

  // An entry that went but whose place still matters leaves an empty marker behind.
  const relinked = (node: EntryNode): EntryNode => ({
    ...node,
    type: kept.has(node.id) ? node.type : "custom",
    parentId: keptAncestor(node.parentId),
  });
  const nodes = source.nodes.filter(({ id }) => kept.has(id) || anchors.has(id)).map(relinked);
  const leaf = source.nodes.at(-1);
  if (leaf && keptAncestor(leaf.id) !== (nodes.at(-1)?.id ?? null)) nodes.push(relinked(leaf));

  function shareableRecord({ id, parentId }: EntryNode): JsonObject {
    const node = source.node(id) as EntryNode;
    const record: JsonObject = { ...source.record(node), parentId };
    if (!kept.has(id))
      return { type: "custom", id, parentId, timestamp: record.timestamp, customType: CUSTOM_TYPES.move };
    applyEdit(record, source, edits.applied.get(id));
    if (node.type === "branch_summary" && typeof record.fromId === "string") {
      record.fromId = keptAncestor(record.fromId) ?? parentId ?? "root";
    }
    if (node.type === "custom") record.data = shareableSubagent(source.entry(node) as EntryOf<"custom">, source.header);
    stripPrivateFields(record);
    return record;
  }

  const shareable = new Session({
    header: shareableHeader(source),
    nodes,
    line: (node) => encodeLine(shareableRecord(node)),
  });
  return last ? selectOnlyLastTurns(shareable, last) : shareable;
}

/** Which entries are shared, and at which ones the kept part of a compaction starts. */
function sortEntries(session: Session, dropped: ReadonlySet<string>): { kept: Set<string>; anchors: Set<string> } {
  const anchors = new Set<string>();
  const kept = new Set<string>();
  const targets = new Map<string, string>();
  const latest = new Map<string, string>();
  const supersede = (subject: string, id: string): void => {
    const earlier = latest.get(subject);
    if (earlier !== undefined) kept.delete(earlier);
    latest.set(subject, id);
  };
  for (const entry of session.entries()) {
    if (dropped.has(entry.id) || isPrivate(entry)) continue;
    kept.add(entry.id);
    // A name or label that was changed is no longer on show, and may have been changed for this very share.
    if (entry.type === "session_info") supersede("name", entry.id);
    if (entry.type === "label") supersede(`label of ${entry.targetId}`, entry.id);
    if (entry.type === "compaction" && entry.firstKeptEntryId) anchors.add(entry.firstKeptEntryId);
    if (entry.type === "label" || entry.type === "context_edit") targets.set(entry.id, entry.targetId);
  }
  // A label or an edit says something about its target, so it goes when that does.
  for (const [id, targetId] of targets) if (!kept.has(targetId)) kept.delete(id);
  return { kept, anchors };
}

/** Nests only as deep as subagents do, which the limit on JSON nesting bounds. */
function shareableSubagent(entry: EntryOf<"custom">, header: SessionHeader): unknown {
  const { toolCallId, title, entries = [] } = subagentOf(entry) ?? {};
  // A subagent's entries are in order, but nothing promises that their links form a tree.
  const seen = new Set<string>();
  let parentId: string | null = null;
  const chain = entries.map((each) => {
    const id = seen.has(each.id) ? `${each.id}-${seen.size}` : each.id;
    const linked = { ...each, id, parentId };
    seen.add(id);
    parentId = id;
    return linked;
  });
  const shareable = selectShareable(createSession(header, chain), { allBranches: true });
  return { toolCallId, title, entries: shareable.nodes.map((node) => shareable.record(node)) };
}
