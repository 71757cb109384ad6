import type { ContentBlock, JsonObject, NewEntry, ToolCall, ToolMeaning, Usage } from "@baton/session-format";
import { callBlock, inputBodies, messageBody, type Result, resultBody, textBlock, usageOf } from "../bodies.ts";
import { blocksOf, partsOf, promptBodies, resultOf } from "../gemini/parts.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { PROVIDER } from "./requests.ts";

const TOOLS = new Map<string, ToolMeaning>([
  ["run_shell_command", { kind: "shell", folder: "directory" }],
  ["read_file", { kind: "read" }],
  ["write_file", { kind: "write" }],
  ["edit", { kind: "edit" }],
  ["list_directory", { kind: "list" }],
  ["glob", { kind: "glob" }],
  ["grep_search", { kind: "grep" }],
  ["search_file_content", { kind: "grep" }],
  ["todo_write", { kind: "plan" }],
  ["ask_user_question", { kind: "question" }],
  ["exit_plan_mode", { kind: "proposal" }],
  ["agent", { kind: "report" }],
  ["task", { kind: "report" }],
  ["web_fetch", { kind: "report" }],
  ["exec", { kind: "other" }],
]);
const TYPED = new Set<unknown>([undefined, "mid_turn_user_message", "realtime_message"]);
const HARNESS_PART = /^\s*<(system-reminder|qwen:[\w-]+)>.*<\/\1>\s*$/s;
const MID_TURN = /^\s*\[User message received during tool execution\]: /;
const SHELL_REPORT =
  /^Command: .*?\nDirectory: [^\n]*\nOutput: (.*)\nError: \(none\)\nExit Code: -?\d+\nSignal: \(none\)(?:\n(?:Background PIDs: \(none\)|Process Group PGID: \S+))*$/s;

export const partsIn = (record: JsonObject): JsonObject[] => partsOf(objectOf(record.message).parts);

export const withMeaning = (call: ToolCall): ToolCall =>
  TOOLS.has(call.name) ? { ...call, meaning: TOOLS.get(call.name) } : call;

/** `isExpansion` is set for the prompt that a command stands for. */
export function userBodies(record: JsonObject, isExpansion: boolean): NewEntry[] {
  const parts = partsIn(record);
  if (isExpansion || !TYPED.has(record.subtype)) return inputBodies(blocksOf(parts), []);
  const isHarness = ({ text }: JsonObject): boolean => HARNESS_PART.test(textOf(text) ?? "");
  const own = parts
    .filter((part) => !isHarness(part))
    .map((part) => (typeof part.text === "string" ? { ...part, text: part.text.replace(MID_TURN, "") } : part));
  const shown = textOf(objectOf(record.systemPayload).displayText);
  return [...inputBodies(blocksOf(parts.filter(isHarness)), []), ...promptBodies(own, shown)];
}

export function replyBody(record: JsonObject, usage: Usage = usageOf({}, 0)): NewEntry {
  const content = partsIn(record).flatMap((part): ContentBlock[] => {
    const { id, name, args } = objectOf(part.functionCall);
    return part.functionCall ? [withMeaning(callBlock(id, name, objectOf(args)))] : blocksOf([part]);
  });
  const stopReason = content.some(({ type }) => type === "toolCall") ? "toolUse" : "stop";
  const model = textOf(record.model) ?? "";
  return messageBody({ role: "assistant", content, provider: PROVIDER, model, usage, stopReason });
}

export function resultBodies(record: JsonObject): NewEntry[] {
  const parts = partsIn(record);
  const responses = objectsOf(parts.map((part) => part.functionResponse));
  const { callId, status, resultDisplay } = objectOf(record.toolCallResult);
  if (responses.length === 0)
    return [resultBody(textOf(callId) ?? "", "unknown", resultOf({ status, resultDisplay }, parts, true))];
  return responses.map(({ id, name }, at) => {
    const isOwn = responses.length === 1 || id === callId;
    const result = resultOf({ id, name, ...(isOwn && { status, resultDisplay }) }, parts, at === 0);
    const more = at === 0 ? blocksOf(parts.filter((part) => typeof part.text === "string")) : [];
    const content = [...withoutReport(result), ...more];
    return resultBody(textOf(id) ?? textOf(callId) ?? "", textOf(name) ?? "unknown", { ...result, content });
  });
}

/** A command's output alone, unless the report around it says more than the exit code. */
function withoutReport({ content, exitCode }: Result): ContentBlock[] {
  const [first, ...rest] = content;
  const output = exitCode !== undefined && first?.type === "text" ? SHELL_REPORT.exec(first.text)?.[1] : undefined;
  return output === undefined ? content : [textBlock(output === "(empty)" ? "" : output), ...rest];
}
