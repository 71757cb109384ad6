import { type ContentBlock, isJsonObject, type JsonObject, type NewEntry, type ToolCall } from "@baton/session-format";
import { callBlock, inputBodies, messageBody, type Result, textBlock, usageOf } from "../bodies.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";
import type { SourceRecord } from "../source-record.ts";

export const PROVIDER = "github-copilot";
const HARNESS_SOURCE = /^(skill|agent|system|schedule|autopilot|instruction)/;
const EXIT_CODE = /<[^<>\n]*exit code (-?\d+)>\s*$/;
const EDITS = /^(edit|str_replace(_editor)?)$/;

/** The events that hold attachments' bytes, by the id under which other events refer to them. */
export type Assets = Map<unknown, SourceRecord>;

function attachmentOf(attachment: JsonObject, assets: Assets): ContentBlock | undefined {
  const { data, mimeType } = { ...objectOf(assets.get(attachment.assetId)?.read().data), ...attachment };
  return typeof data === "string" && typeof mimeType === "string" ? { type: "image", data, mimeType } : undefined;
}

export function promptBodies(data: JsonObject, assets: Assets): NewEntry[] {
  const typed: ContentBlock[] = textOf(data.content) ? [textBlock(data.content as string)] : [];
  const injected: ContentBlock[] = [];
  for (const attachment of objectsOf(data.attachments)) {
    const image = attachmentOf(attachment, assets);
    const name = [attachment.path, attachment.filePath, attachment.url, attachment.displayName].find(textOf);
    if (image) typed.push(image);
    else injected.push(textBlock([`[Attached: ${name ?? "a file"}]`, attachment.text].filter(textOf).join("\n")));
  }
  const isTyped = data.isAutopilotContinuation !== true && !HARNESS_SOURCE.test(textOf(data.source) ?? "");
  return isTyped ? inputBodies(injected, typed) : inputBodies([...injected, ...typed], []);
}

export function callOf({ toolCallId, name, toolName, arguments: given }: JsonObject): ToolCall {
  const args = isJsonObject(given) ? given : given === undefined ? {} : { input: given };
  return callBlock(toolCallId, name ?? toolName, withListedTodos(args));
}

/** `update_todo` takes a Markdown checklist. One with nothing but items becomes a list, as other agents' plans are. */
function withListedTodos(args: JsonObject): JsonObject {
  const lines = textOf(args.todos)?.trim().split(/\n+/) ?? [];
  const todos = lines.flatMap((line) => {
    const [, mark, content] = /^\s*[-*] \[([ xX])\] (.+)/.exec(line) ?? [];
    return content ? { content, status: mark === " " ? "pending" : "completed" } : [];
  });
  return todos.length > 0 && todos.length === lines.length ? { ...args, todos } : args;
}

/** `reasoning` is from an event of its own, for a reply that does not repeat it. */
export function replyBody(data: JsonObject, model: string, reasoning: string | undefined): NewEntry {
  const thinking = textOf(data.reasoningText) ?? reasoning;
  const calls = objectsOf(data.toolRequests).map(callOf);
  const text = textOf(data.content);
  return messageBody({
    role: "assistant",
    content: [
      ...(thinking ? [{ type: "thinking" as const, thinking }] : []),
      ...(text ? [textBlock(text)] : []),
      ...calls,
    ],
    api: "openai-completions",
    provider: PROVIDER,
    model,
    responseId: textOf(data.messageId),
    usage: usageOf({ output: countOf(data.outputTokens) }),
    stopReason: calls.length > 0 ? "toolUse" : "stop",
  });
}

export function resultOf(data: JsonObject, toolName: string, assets: Assets): Result {
  const { content, detailedContent, binaryResultsForLlm } = objectOf(data.result);
  const error = objectOf(data.error);
  const text = textOf(content) ?? textOf(error.message) ?? textOf(data.error) ?? "";
  const code = /^(bash|powershell|read_\w+)$/.test(toolName) ? EXIT_CODE.exec(text.slice(-200))?.[1] : undefined;
  const diff = EDITS.test(toolName) && data.success !== false && textOf(detailedContent);
  return {
    content: [textBlock(text), ...objectsOf(binaryResultsForLlm).flatMap((one) => attachmentOf(one, assets) ?? [])],
    isError: data.success === false || Boolean(Number(code)),
    exitCode: code === undefined ? undefined : Number(code),
    patch: diff && /^@@ /m.test(diff) && /^[-+](?![-+]{2} )/m.test(diff) ? diff.trimStart() : undefined,
    declined: data.success === false && (error.code === "rejected" || /^The user (rejected|denied)/.test(text)),
  };
}
