import {
  contextMessages,
  contextNodes,
  type ModelRef,
  type Session,
  type SessionSettings,
  sessionSettings,
} from "@baton/session-format";
import type { AgentSession, LoadedContext } from "./agent-session.ts";

/** More than any provider accepts in one request, and little enough to hold in memory. */
const MAX_CONTEXT_BYTES = 32 << 20;

export interface Restoration extends SessionSettings {
  context: LoadedContext;
}

/** What an agent needs to carry on from the session's leaf. */
export function planRestoration(session: Session): Restoration {
  const nodes = contextNodes(session);
  const summary = nodes[0]?.type === "compaction" ? 1 : 0;
  let bytes = 0;
  const lastOmitted = nodes.findLastIndex((node) => {
    bytes += node.size;
    return bytes > MAX_CONTEXT_BYTES;
  });
  const omittedEntries = Math.max(0, lastOmitted + 1 - summary);
  const messages = [...contextMessages(session, nodes.toSpliced(summary, omittedEntries))];
  return { context: { messages, omittedEntries }, ...sessionSettings(session) };
}

/** Returns the fallback message if the session's model is not available. */
export async function restoreAgent(
  agent: AgentSession,
  { context, model, thinkingLevel }: Restoration,
  currentModel: ModelRef | undefined,
): Promise<string | undefined> {
  agent.replaceMessages(context);
  const restored = model !== undefined && (await agent.restoreModel(model));
  if (!restored && currentModel) await agent.restoreModel(currentModel);
  agent.restoreThinkingLevel(thinkingLevel);
  if (!model || restored) return undefined;
  const name = ({ provider, modelId }: ModelRef): string => `${provider}/${modelId}`;
  return `Could not restore model ${name(model)}${agent.model ? `. Using ${name(agent.model)}` : ""}`;
}
