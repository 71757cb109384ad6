import { contentText, type JsonObject } from "@baton/session-format";
import { objectOf, textOf } from "../loose-json.ts";
import type { SourceRecord } from "../source-record.ts";
import { contentOf } from "./items.ts";

/** A line of any generation, in one shape. */
export interface RolloutItem {
  /** A response item's own type, or what an event or envelope stands for. */
  kind: Kind;
  payload: JsonObject;
  record: JsonObject;
  source: SourceRecord;
  /** Whether a fork has it from its parent, whose tokens it took. */
  isInherited?: boolean;
  /** Whether it is from a file that the session's own goes on from. */
  isFromBase?: boolean;
  /** For a web search: its results, from the event that ends it. */
  found?: unknown;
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
  | "response"
  | "search-end"
  | "turn-start"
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
  // A `token_count` event mirrors its counts, except for a compaction's request.
  response: "token_usage_record",
  ignored: "world_state inter_agent_communication_metadata security_risk_score retained_context",
});

const RESPONSE_ITEMS = kinds({
  input: "message agent_message",
  thinking: "reasoning",
  call: "function_call custom_tool_call tool_search_call local_shell_call",
  "hosted-call": "web_search_call image_generation_call",
  output: "function_call_output custom_tool_call_output tool_search_output local_shell_call_output",
  settings: "configuration_update",
  ignored: "ghost_snapshot compaction compaction_summary context_compaction additional_tools",
});

const EVENTS = kinds({
  "input-echo": "user_message UserMessage",
  "text-echo": "agent_message AgentMessage",
  "thinking-echo": "agent_reasoning",
  tokens: "token_count",
  settings: "thread_settings_applied",
  rollback: "thread_rolled_back",
  name: "thread_name_updated",
  spawn: "collab_agent_spawn_end sub_agent_activity SubAgentActivity",
  "search-end": "web_search_end WebSearch",
  "turn-start": "task_started turn_started",
  error: "error",
  ignored: `task_complete turn_complete turn_aborted context_compacted
    thread_goal_updated entered_review_mode exited_review_mode guardian_assessment view_image_tool_call undo_completed
    dynamic_tool_call_request dynamic_tool_call_response agent_reasoning_raw_content item_started plan_update turn_diff`,
});

const USUAL_START =
  /^\{"timestamp":"([^"]+)",(?:"ordinal":(\d+),)?"type":"(\w+)","payload":\{(?:"type":"(\w+)"(?:,(?:"\w+":"[\w-]*",)*"item":\{"type":"(\w+)")?)?/;

/** Events repeat every command's output. Their first bytes tell them, and the rest need not be parsed. */
export function skimIgnored(line: Buffer): JsonObject | undefined {
  const [, timestamp, ordinal, type, inner, item] = USUAL_START.exec(line.toString("latin1", 0, 400)) ?? [];
  if (!type || (inner === "item_completed" && !item)) return undefined;
  const record = {
    timestamp,
    ordinal: ordinal && Number(ordinal),
    type,
    payload: { type: inner, item: { type: item } },
  };
  // After a crash, another record can follow on the same line.
  return classify(record)[0] === "ignored" && !line.includes('{"timestamp":"', 1) ? record : undefined;
}

export function rolloutItem(record: JsonObject, source: SourceRecord): RolloutItem {
  const [kind = "unknown", payload] = classify(record);
  return {
    kind,
    payload: kind === "unknown" ? record : payload,
    record,
    source,
    isInherited: false,
    isFromBase: false,
  };
}

/** The payload of a record that is no unknown one. */
export const payloadOf = (record: JsonObject): JsonObject => classify(record)[1];

function classify(record: JsonObject): [Kind | undefined, JsonObject] {
  if (!("payload" in record)) {
    if (record.record_type === "state") return ["ignored", record];
    return [record.type === undefined && textOf(record.id) ? "meta" : responseKind(record), record];
  }
  const payload = objectOf(record.payload);
  // The goal that a user sets reaches the model as the output of no call.
  if (payload.name === "goal_objective" && !payload.call_id && textOf(payload.output))
    return ["input-echo", { message: payload.output }];
  if (record.type === "response_item") return [responseKind(payload), payload];
  if (record.type === "realtime_item") return spoken(objectOf(objectOf(payload.channels).voice_transcript ?? payload));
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

function spoken({ role, text }: JsonObject): [Kind | undefined, JsonObject] {
  if (!textOf(text)) return [undefined, {}];
  return role === "user" ? ["input-echo", { message: text }] : ["text", { content: text }];
}

function responseKind(item: JsonObject): Kind | undefined {
  return item.type === "message" && item.role === "assistant" ? "text" : RESPONSE_ITEMS.get(item.type);
}

/** The words of a message or of its echo. */
export function wordsOf({ payload }: Pick<RolloutItem, "payload">): string {
  return textOf(payload.message) ?? textOf(payload.text) ?? contentText(contentOf(payload.content));
}
