import { contentText, type JsonObject } from "@baton/session-format";
import { objectOf, textOf } from "../loose-json.ts";
import { contentOf } from "./items.ts";

/** A line of any generation, in one shape. */
export interface RolloutItem {
  /** A response item's own type, or what an event or envelope stands for. */
  kind: Kind;
  payload: JsonObject;
  time: string;
}

export type Kind =
  | "meta"
  | "settings"
  | "input"
  | "input-echo"
  | "text"
  | "text-echo"
  | "thinking"
  | "thinking-echo"
  | "call"
  | "hosted-call"
  | "output"
  | "compacted"
  | "tokens"
  | "rollback"
  | "name"
  | "spawn"
  | "error"
  | "ignored"
  | "unknown";

const kinds = (table: Partial<Record<Kind, string>>): Map<unknown, Kind> =>
  new Map(Object.entries(table).flatMap(([kind, types]) => types.split(/\s+/).map((type) => [type, kind as Kind])));

const ENVELOPES = kinds({
  meta: "session_meta",
  settings: "turn_context",
  compacted: "compacted",
  input: "inter_agent_communication",
  // A `token_usage_record` mirrors a `token_count` event.
  ignored: "world_state inter_agent_communication_metadata token_usage_record security_risk_score",
});

const RESPONSE_ITEMS = kinds({
  input: "message agent_message",
  thinking: "reasoning",
  call: "function_call custom_tool_call tool_search_call local_shell_call",
  "hosted-call": "web_search_call image_generation_call",
  output: "function_call_output custom_tool_call_output tool_search_output local_shell_call_output",
  ignored: "ghost_snapshot compaction compaction_summary context_compaction",
});

const EVENTS = kinds({
  "input-echo": "user_message UserMessage",
  "text-echo": "agent_message AgentMessage",
  "thinking-echo": "agent_reasoning",
  tokens: "token_count",
  rollback: "thread_rolled_back",
  name: "thread_name_updated",
  spawn: "collab_agent_spawn_end sub_agent_activity",
  error: "error",
  ignored: `task_started task_complete turn_started turn_complete turn_aborted context_compacted thread_settings_applied
    thread_goal_updated entered_review_mode exited_review_mode guardian_assessment view_image_tool_call undo_completed
    dynamic_tool_call_request dynamic_tool_call_response agent_reasoning_raw_content item_started plan_update turn_diff`,
});

export function rolloutItem(record: JsonObject, time: string): RolloutItem {
  const [kind = "unknown", payload] = classify(record);
  return { kind, payload: kind === "unknown" ? record : payload, time };
}

function classify(record: JsonObject): [Kind | undefined, JsonObject] {
  if (!("payload" in record)) {
    if (record.record_type === "state") return ["ignored", record];
    return [record.type === undefined && textOf(record.id) ? "meta" : responseKind(record), record];
  }
  const payload = objectOf(record.payload);
  if (record.type === "response_item") return [responseKind(payload), payload];
  if (record.type !== "event_msg") return [ENVELOPES.get(record.type), payload];
  if (payload.type === "item_completed") {
    const item = objectOf(payload.item);
    return [EVENTS.get(item.type) ?? "ignored", item];
  }
  // The start and the end of a tool's run mirror its call and its output.
  return [
    EVENTS.get(payload.type) ?? (/_(begin|end)$/.test(textOf(payload.type) ?? "") ? "ignored" : undefined),
    payload,
  ];
}

function responseKind(item: JsonObject): Kind | undefined {
  return item.type === "message" && item.role === "assistant" ? "text" : RESPONSE_ITEMS.get(item.type);
}

/** The words of a message or of its echo. */
export function wordsOf({ payload }: RolloutItem): string {
  return textOf(payload.message) ?? textOf(payload.text) ?? contentText(contentOf(payload.content));
}

/** Events mirror response items, except in a fork, where what was inherited can exist as events alone. */
export function withoutMirroredReplies(items: RolloutItem[]): RolloutItem[] {
  const turns: RolloutItem[][] = [[]];
  for (const item of items) {
    if (item.kind === "input-echo" || (item.kind === "input" && item.payload.role === "user")) turns.push([]);
    turns.at(-1)?.push(item);
  }
  return turns.flatMap((turn) => {
    const ofKind = (kind: Kind): RolloutItem[] => turn.filter((item) => item.kind === kind);
    const texts = ofKind("text");
    const said = new Set(texts.map((item) => wordsOf(item).trim()));
    const allMirrored = ofKind("text-echo").length <= texts.length;
    const hasThinking = ofKind("thinking").length > 0;
    return turn.filter((item) => {
      if (item.kind === "text-echo") return !allMirrored && !said.has(wordsOf(item).trim());
      return item.kind !== "thinking-echo" || !hasThinking;
    });
  });
}
