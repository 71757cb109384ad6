import { type ContentBlock, contentText, type JsonObject, leadingElements, type NewEntry } from "@baton/session-format";
import {
  callBlock,
  dataBody,
  failureBody,
  inputBodies,
  messageBody,
  resultBody,
  shellBody,
  textBlock,
  unknownBlock,
  usageOf,
} from "../bodies.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";

const PROVIDER = "google";
const HARNESS_TAG = /^(session_context|hook_context|state_snapshot|baton-\w+)$/;
const HARNESS_TEXT =
  /^(System: |This is the Gemini CLI\. We are setting up|Here is (the user's editor context|a summary of changes in the user's editor))/;
const REFERENCED_FILES = "--- Content from referenced files ---";
const TYPED_COMMAND =
  /^I ran the following shell command:\n```sh\n(.*?)\n```\n\nThis produced the following result:\n```\n(.*)\n```\s*$/s;

/** Content as Gemini's API spells it, always as a list. */
const partsOf = (content: unknown): JsonObject[] =>
  objectsOf([content].flat().map((part) => (typeof part === "string" ? { text: part } : part)));

export const wordsOf = (content: unknown): string =>
  partsOf(content)
    .flatMap((part) => textOf(part.text) ?? [])
    .join("");

function blocksOf(parts: JsonObject[]): ContentBlock[] {
  return parts.flatMap((part): ContentBlock[] => {
    const { data, mimeType } = objectOf(part.inlineData);
    if (typeof data === "string" && typeof mimeType === "string") return [{ type: "image", data, mimeType }];
    if (typeof part.text !== "string") return part.fileData ? [unknownBlock(part)] : [];
    if (!part.text) return [];
    return [part.thought ? { type: "thinking", thinking: part.text } : textBlock(part.text)];
  });
}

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

/** `shown` is what was typed, where Gemini CLI sent something else: a file's text for an `@path`, a command's prompt. */
function promptBodies(parts: JsonObject[], shown: unknown): NewEntry[] {
  const blocks = blocksOf(parts);
  const [, command, output = ""] = TYPED_COMMAND.exec(contentText(blocks)) ?? [];
  if (command !== undefined) return [shellBody(command, output)];
  const shownTexts = partsOf(shown).flatMap((part) => textOf(part.text) ?? []);
  const typed: ContentBlock[] = shownTexts.map(textBlock);
  const injected: ContentBlock[] = [];
  let isPastPrompt = false;
  for (const block of blocks) {
    if (block.type !== "text") typed.push(block);
    else if (!shownTexts.includes(block.text)) {
      isPastPrompt ||= block.text.trimStart().startsWith(REFERENCED_FILES);
      const isHarness = isPastPrompt || shownTexts.length > 0 || HARNESS_TEXT.test(block.text);
      const { elements, rest } = leadingElements(block.text, (tag) => HARNESS_TAG.test(tag));
      if (isHarness || !rest) injected.push(block);
      else {
        for (const { text } of elements) injected.push(textBlock(text));
        typed.push(textBlock(rest));
      }
    }
  }
  return inputBodies(injected, typed);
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

/** `call` is a recorded call or a bare response. `parts` can hold the responses to other calls too. */
function toolResult(call: JsonObject, parts: JsonObject[], ownsAttachments: boolean): NewEntry {
  const responses = objectsOf(parts.map((part) => part.functionResponse));
  const own = responses.find(({ id }) => id === call.id) ?? responses[0];
  const response = objectOf(own?.response);
  const said = response.output ?? response.error ?? own?.response;
  const text = typeof said === "string" ? said : said === undefined ? wordsOf(parts) : JSON.stringify(said);
  const media = [...partsOf(own?.parts), ...(ownsAttachments ? parts : [])].filter((part) => part.inlineData);
  const name = textOf(call.name) ?? "unknown";
  const code = name === "run_shell_command" ? /^Exit Code: (-?\d+)$/m.exec(text.slice(-500))?.[1] : undefined;
  const isError =
    call.status === "error" || call.status === "cancelled" || "error" in response || Boolean(Number(code));
  return resultBody(textOf(call.id) ?? "", name, {
    content: [textBlock(text), ...blocksOf(media)],
    isError,
    exitCode: code === undefined ? undefined : Number(code),
    patch: isError ? undefined : textOf(objectOf(call.resultDisplay).fileDiff),
    declined: isError && /^\[Operation Cancelled\].{0,20}User (denied|did not allow)/.test(text),
  });
}
