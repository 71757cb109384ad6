import type { JsonObject, NewEntry } from "@baton/session-format";
import { callBlock, dataBody, failureBody, messageBody, resultBody, usageOf } from "../bodies.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { blocksOf, partsOf, promptBodies, resultOf, wordsOf } from "./parts.ts";

const PROVIDER = "google";

/** The entries for one message of any type. A user message that holds tool results gives those. */
export function bodiesOf(message: JsonObject): NewEntry[] {
  const { type, content } = message;
  if (type === "gemini") return replyBodies(message);
  if (type === "error") return [failureBody(PROVIDER, wordsOf(content))];
  if (type === "info" || type === "warning") return [dataBody("gemini.notice", { type, content })];
  if (type !== "user") return [dataBody("gemini.unknown", message)];
  const parts = partsOf(content);
  if (!parts.some((part) => part.functionResponse)) return promptBodies(parts, message.displayContent);
  // What follows a result and is no attachment, the user typed while the tools ran.
  const hints = parts.filter((part) => typeof part.text === "string");
  const results = objectsOf(parts.map((part) => part.functionResponse));
  return [...results.map((one) => toolResult(one, parts, results.length === 1)), ...promptBodies(hints, undefined)];
}

function replyBodies(message: JsonObject): NewEntry[] {
  const parts = partsOf(message.content);
  const recorded = objectsOf(message.toolCalls);
  const inContent = objectsOf(parts.map((part) => part.functionCall));
  const all = [...recorded, ...inContent.filter(({ id }) => !recorded.some((call) => call.id === id))];
  const calls = all.map(({ id, name, args }) => callBlock(id, name, objectOf(args)));
  const thoughts = parts.some((part) => part.thought) ? [] : objectsOf(message.thoughts);
  const thinking = thoughts
    .map(({ subject, description }) => [textOf(subject) && `**${subject}**`, description].filter(textOf).join("\n"))
    .join("\n\n");
  const tokens = objectOf(message.tokens);
  const cacheRead = countOf(tokens.cached);
  const input = Math.max(countOf(tokens.input) - cacheRead, 0) + countOf(tokens.tool);
  const reply = messageBody({
    role: "assistant",
    content: [...(thinking ? [{ type: "thinking" as const, thinking }] : []), ...blocksOf(parts), ...calls],
    api: "google-generative-ai",
    provider: PROVIDER,
    model: textOf(message.model) ?? "",
    responseId: textOf(message.id),
    usage: usageOf({ input, output: countOf(tokens.output) + countOf(tokens.thoughts), cacheRead }),
    stopReason: calls.length > 0 ? "toolUse" : "stop",
  });
  const ended = recorded.filter((call) => call.result !== undefined && call.result !== null);
  return [reply, ...ended.map((call) => toolResult(call, partsOf(call.result), true))];
}

const toolResult = (call: JsonObject, parts: JsonObject[], ownsAttachments: boolean): NewEntry =>
  resultBody(textOf(call.id) ?? "", textOf(call.name) ?? "unknown", resultOf(call, parts, ownsAttachments));
