import {
  CUSTOM_TYPES,
  type EntryNode,
  encodeLine,
  isKeptFromModel,
  isPrivate,
  Session,
  selectBranch,
  withoutHarnessText,
} from "@baton/session-format";
import { mapStrings } from "../mask/map-strings.ts";
import { shareableHeader } from "./private-parts.ts";

/**
 * The active branch for another agent to carry on: without `!!` commands, and without harness text.
 * Hidden messages stay, since a hand-off takes the work in them, such as a subagent's report, and drops the rest.
 */
export function selectForAgent(session: Session): Session {
  const branch = selectBranch(session);
  const hidden = new Set(branch.nodes.filter((node) => node.type === "message" && isKeptFromModel(branch.entry(node))));
  return new Session({
    header: shareableHeader(branch),
    nodes: branch.nodes.map((node) => (hidden.has(node) ? { ...node, type: "custom" } : node)),
    line({ id, parentId }) {
      const node = branch.node(id) as EntryNode;
      if (node.type === "custom_message" && isPrivate(branch.entry(node))) return branch.line(node);
      const record = branch.record(node);
      // A marker keeps its place, which a compaction may name.
      const marker = { type: "custom", id, parentId, timestamp: record.timestamp, customType: CUSTOM_TYPES.move };
      return encodeLine(hidden.has(node) ? marker : mapStrings(record, { text: withoutHarnessText }));
    },
  });
}
