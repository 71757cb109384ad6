import { derivedId, type EntryNode, encodeLine, promptText, Session } from "@baton/session-format";
import { assemble } from "../assemble.ts";
import type { SideFiles } from "../files/side-files.ts";
import { entryOf, sessionOf } from "../lazy-session.ts";
import { noteSpawns, readOmp } from "../omp/reader.ts";
import { subagentDrafts, titleOf } from "../subagents.ts";

/**
 * xcsh keeps each subagent as a session file among its parent's artifacts. This gives the parent with those as entries,
 * each after the result that names it, or else at the end. Its own entries change in nothing but their parents.
 */
export async function withSubagents(
  session: Session,
  files: [string, string][],
  sideFiles: SideFiles,
): Promise<Session> {
  const calls = new Map<string, string | undefined>();
  const results = new Map<string | undefined, string>();
  for (const entry of session.entries(session.nodes.filter(({ type }) => type === "message"))) {
    noteSpawns(entry, calls);
    if (entry.type === "message" && entry.message.role === "toolResult")
      results.set(entry.message.toolCallId, entry.id);
  }

  const added = [];
  /** For each entry that subagents follow: their ids. */
  const after = new Map<string | null, string[]>();
  for (const { agentId, chunks } of sideFiles.subagents(files)) {
    // Artifacts can be any file, so one that is no session is no fault.
    const conversation = await readOmp(chunks, { room: { bytes: 0 } }).catch(() => undefined);
    if (!conversation?.id) continue;
    const { entries } = assemble(conversation, agentId);
    const opening = entries.find(({ draft }) => draft.role === "user");
    const toolCallId = calls.get(agentId);
    const host = results.get(toolCallId) ?? session.leafId;
    const ids = after.get(host) ?? [];
    after.set(host, ids);
    const title = titleOf(opening && promptText(entryOf(opening))) ?? agentId;
    for (const draft of subagentDrafts(entries, conversation.id, { toolCallId, title })) {
      const id = derivedId(`${agentId}/${draft.place.key}`);
      if (session.node(id)) continue;
      added.push({ id, parentId: ids.at(-1) ?? host, draft });
      ids.push(id);
    }
  }

  const extra = sessionOf(added, { header: session.header });
  const nodes = session.nodes.flatMap((node) => [
    { ...node, parentId: after.get(node.parentId)?.at(-1) ?? node.parentId },
    ...(after.get(node.id) ?? []).map((id) => extra.node(id) as EntryNode),
  ]);
  const line = ({ id, parentId }: EntryNode): Uint8Array => {
    const own = session.node(id);
    if (!own) return extra.line(extra.node(id) as EntryNode);
    return own.parentId === parentId ? session.line(own) : encodeLine({ ...session.record(own), parentId });
  };
  return new Session({ header: session.header, problems: session.problems, nodes, line });
}
