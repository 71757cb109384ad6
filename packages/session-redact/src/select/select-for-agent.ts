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
  const [hidden, withHarnessText] = [new Set<string>(), new Set<string>()];
  for (const entry of branch.entries()) {
    const noting = (text: string): string => {
      if (withoutHarnessText(text) !== text) withHarnessText.add(entry.id);
      return text;
    };
    if (isKeptFromModel(entry)) hidden.add(entry.id);
    else if (entry.type !== "custom_message" || !isPrivate(entry)) mapStrings(entry, { text: noting });
  }
  return new Session({
    header: shareableHeader(branch),
    nodes: branch.nodes.map((node) => (hidden.has(node.id) ? { ...node, type: "custom" } : node)),
    line({ id, parentId }) {
      const node = branch.node(id) as EntryNode;
      if (withHarnessText.has(id)) return encodeLine(mapStrings(branch.record(node), { text: withoutHarnessText }));
      if (!hidden.has(id)) return branch.line(node);
      // A marker keeps its place, which a compaction may name.
      const { timestamp } = branch.record(node);
      return encodeLine({ type: "custom", id, parentId, timestamp, customType: CUSTOM_TYPES.move });
    },
  });
}
