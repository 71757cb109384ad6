import { type EntryNode, encodeLine, Session, selectLastTurns } from "@baton/session-format";

/** A name or a summary speaks of the whole session, wherever it stands. */
const LOOKS_BACK = new Set(["session_info", "compaction", "branch_summary"]);
const SUMMARY_ROLES = new Set(["compactionSummary", "branchSummary"]);

/** The last `turns` turns, with nothing that tells of the ones before them. */
export function selectOnlyLastTurns(session: Session, turns: number): Session {
  const last = selectLastTurns(session, turns);
  const looksBack = (node: EntryNode): boolean => {
    const entry = last.entry(node);
    return LOOKS_BACK.has(entry.type) || (entry.type === "message" && SUMMARY_ROLES.has(entry.message.role));
  };
  const kept = last.nodes.filter((node) => !looksBack(node));
  const { type, version, id, timestamp, cwd, origin } = last.header;
  return new Session({
    header: { type, version, id, timestamp, cwd, ...(origin && { origin }) },
    nodes: kept.map((node, at) => ({ ...node, parentId: kept[at - 1]?.id ?? null })),
    line: ({ id, parentId }) => encodeLine({ ...last.record(last.node(id) as EntryNode), parentId }),
  });
}
