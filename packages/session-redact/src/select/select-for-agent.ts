import {
  CUSTOM_TYPES,
  type Entry,
  type EntryNode,
  encodeLine,
  isKeptFromModel,
  isPrivate,
  Session,
  selectBranch,
  withoutHarnessText,
} from "@baton/session-format";
import { mapStrings } from "../mask/map-strings.ts";
import { applyEdit, planEdits } from "./context-edits.ts";
import { shareableHeader } from "./private-parts.ts";

const withoutSureHarnessText = (text: string): string => withoutHarnessText(text, { keepDoubtful: true });

/**
 * The active branch for another agent to carry on: without `!!` commands, text taken back, and harness text.
 * Hidden messages stay, since a hand-off takes the work in them, such as a subagent's report, and drops the rest.
 */
export function selectForAgent(session: Session): Session {
  const branch = selectBranch(session);
  const { applied, dropped: hidden } = planEdits(branch);
  const withHarnessText = new Set<string>();
  for (const entry of branch.entries()) {
    const noting = (text: string): string => {
      if (withoutSureHarnessText(text) !== text) withHarnessText.add(entry.id);
      return text;
    };
    if (isKeptFromModel(entry)) hidden.add(entry.id);
    else if (!staysAsWritten(entry)) mapStrings(entry, { text: noting });
  }
  return new Session({
    header: shareableHeader(branch),
    nodes: branch.nodes.map((node) => (hidden.has(node.id) ? { ...node, type: "custom" } : node)),
    line({ id, parentId }) {
      const node = branch.node(id) as EntryNode;
      if (!hidden.has(id) && !applied.has(id) && !withHarnessText.has(id)) return branch.line(node);
      const record = branch.record(node);
      // A marker keeps its place, which a compaction may name.
      if (hidden.has(id))
        return encodeLine({ type: "custom", id, parentId, timestamp: record.timestamp, customType: CUSTOM_TYPES.move });
      applyEdit(record, branch, applied.get(id));
      return encodeLine(withHarnessText.has(id) ? mapStrings(record, { text: withoutSureHarnessText }) : record);
    },
  });
}

/** No harness writes into a reply, and the code in its calls may well hold such tags. */
const staysAsWritten = (entry: Entry): boolean =>
  entry.type === "message" ? entry.message.role === "assistant" : entry.type === "custom_message" && isPrivate(entry);
