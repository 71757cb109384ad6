import type { JsonObject, NewEntry } from "@baton/session-format";
import { dataBody, injectedBody, inputBodies, textBlock } from "../bodies.ts";
import { objectOf, textOf } from "../loose-json.ts";

const BOOKKEEPING = new Set<unknown>([
  ...["agent_bootstrap", "agent_launch_prompt", "agent_retry", "agent_session_ready", "at_command"],
  ...["attribution_snapshot", "branch_checkpoint", "custom_title", "file_history_snapshot", "goal_turn_end"],
  ...["parent_session", "session_artifact_event", "session_artifact_snapshot", "session_model", "session_source"],
  ...["session_sources_snapshot", "turn_result", "user_text_elements"],
]);
const NOTICES = new Set<unknown>(["background_task_completed", "goal_state", "omni_recall"]);

export const isBookkeeping = ({ type, subtype }: JsonObject): boolean => type === "system" && BOOKKEEPING.has(subtype);

export const isKnownAside = ({ subtype }: JsonObject): boolean => subtype === "slash_command" || NOTICES.has(subtype);

/** What a `system` record of a known kind leaves in the session. */
export function asideBodies({ subtype, systemPayload }: JsonObject): NewEntry[] {
  const { phase, rawCommand, sentToModel } = objectOf(systemPayload);
  const command = subtype === "slash_command" && phase === "invocation" && textOf(rawCommand);
  if (!command) return [dataBody(`qwen.${subtype}`, systemPayload)];
  const typed = [textBlock(command)];
  return sentToModel === true ? inputBodies([], typed) : [injectedBody(typed, { details: { command } })];
}
