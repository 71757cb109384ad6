import { randomUUID } from "node:crypto";
import { pathToFileURL } from "node:url";
import { contentText, type JsonObject } from "@baton/session-format";
import { type Call, type Input, type Part, unifiedDiff } from "@baton/session-handoff";
import { jsonLine } from "../handoff/add-files.ts";

export interface Line {
  type: "session_meta" | "response_item" | "event_msg";
  payload: JsonObject;
}

const response = (payload: JsonObject): Line => ({ type: "response_item", payload });
const event = (type: string, fields: JsonObject): Line => ({ type: "event_msg", payload: { type, ...fields } });

/**
 * A hand-off as the turns of a rollout. The model is given the response items. The screen is drawn from
 * `item_completed` events, or in older versions from `user_message` and `agent_message`.
 */
export function rolloutLines(parts: Part[], thread_id: string, cwd: string): Line[] {
  return turnsOf(parts).flatMap((turn) => {
    const turn_id = randomUUID();
    const shown = (item: JsonObject): Line =>
      event("item_completed", { thread_id, turn_id, item: { id: randomUUID(), ...item }, completed_at_ms: Date.now() });
    const lines = turn.flatMap((part) =>
      part.kind === "reply" ? replyLines(part, shown, cwd) : inputLines(part, shown),
    );
    return [event("task_started", { turn_id }), ...lines, event("task_complete", { turn_id })];
  });
}

function turnsOf(parts: Part[]): Part[][] {
  const turns: Part[][] = [];
  for (const part of parts) {
    if (part.kind === "prompt" || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(part);
  }
  return turns;
}

function inputLines({ kind, content }: Exclude<Part, { kind: "reply" }>, shown: (item: JsonObject) => Line): Line[] {
  const message = response({ type: "message", role: "user", content: content.map(inputOf) });
  if (kind === "context") return [message];
  const text = contentText(content);
  return [
    message,
    event("user_message", { message: text, images: [] }),
    shown({ type: "UserMessage", content: [{ type: "text", text }] }),
  ];
}

function replyLines(
  { text, calls }: Extract<Part, { kind: "reply" }>,
  shown: (item: JsonObject) => Line,
  cwd: string,
): Line[] {
  const speech = [
    event("agent_message", { message: text }),
    shown({ type: "AgentMessage", content: [{ type: "Text", text }] }),
    response({ type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
  ];
  return [
    ...(text ? speech : []),
    ...calls.map((call) => response(callItem(call))),
    ...calls.flatMap((call) => [...shownResult(call, cwd).map(shown), response(outputItem(call))]),
  ];
}

const inputOf = (block: Input): JsonObject =>
  block.type === "text"
    ? { type: "input_text", text: block.text }
    : { type: "input_image", image_url: `data:${block.mimeType};base64,${block.data}` };

function callItem({ id: call_id, name, args }: Call): JsonObject {
  if (name === "apply_patch") return { type: "custom_tool_call", call_id, name, input: args.input };
  return { type: "function_call", call_id, name, arguments: jsonLine(args).trimEnd() };
}

/** Codex reads it as a signed 32-bit number, which some of Windows's codes are not. */
const exitCodeOf = ({ exitCode, failed }: Call): number => (exitCode ?? Number(failed)) | 0;

function outputItem(call: Call): JsonObject {
  const type = call.name === "apply_patch" ? "custom_tool_call_output" : "function_call_output";
  // An output has no flag for failure: the model learns of one from this first line.
  const status = call.failed || call.name === "exec_command" ? `Exit code: ${exitCodeOf(call)}\nOutput:\n` : "";
  const isText = call.output.every((block) => block.type === "text");
  return { type, call_id: call.id, output: isText ? status + contentText(call.output) : call.output.map(inputOf) };
}

function shownResult(call: Call, cwd: string): JsonObject[] {
  const { id, action, args, failed } = call;
  const status = failed ? "failed" : "completed";
  if (action.kind === "write" || action.kind === "edit") {
    const change =
      action.kind === "write"
        ? { type: "add", content: action.content }
        : { type: "update", unified_diff: unifiedDiff(action) };
    return [{ type: "FileChange", id, status, changes: { [action.path]: change } }];
  }
  if (call.name !== "exec_command") return [];
  const run = {
    command: ["bash", "-lc", args.cmd],
    cwd: pathToFileURL(cwd),
    parsed_cmd: [{ type: "unknown", cmd: args.cmd }],
  };
  const outcome = { aggregated_output: contentText(call.output), exit_code: exitCodeOf(call) };
  return [{ type: "CommandExecution", id, status, source: "agent", ...run, ...outcome }];
}
