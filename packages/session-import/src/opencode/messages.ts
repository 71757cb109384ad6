import { type ContentBlock, contentText, type JsonObject, type NewEntry, type Usage } from "@baton/session-format";
import {
  attachmentAt,
  callBlock,
  dataBody,
  inputBodies,
  messageBody,
  type Result,
  resultBody,
  shellBody,
  textBlock,
  usageOf,
} from "../bodies.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { usageIn } from "./usage.ts";

const BOOKKEEPING = ["step-start", "step-finish", "snapshot", "patch", "agent", "retry", "compaction"];
const KNOWN_PARTS = new Set<unknown>(["text", "reasoning", "tool", "file", "subtask", ...BOOKKEEPING]);
/** opencode reads these itself, and gives their text in another part. */
export const INLINED = new Set<unknown>(["text/plain", "application/x-directory"]);

export const isUnknownPart = ({ type }: JsonObject): boolean => !KNOWN_PARTS.has(type);

export const wordsOf = (parts: JsonObject[]): string =>
  parts.flatMap(({ type, text }) => (type === "text" && textOf(text)) || []).join("\n");

const unknownBodies = (parts: JsonObject[]): NewEntry[] =>
  parts.filter(isUnknownPart).map((part) => dataBody("opencode.unknown", part));

export function promptBodies(message: JsonObject): NewEntry[] {
  const parts = objectsOf(message.parts);
  const typed: ContentBlock[] = [];
  const injected: ContentBlock[] = [];
  const notices: NewEntry[] = [];
  for (const { type, text, synthetic, ignored, mime, url, prompt } of parts) {
    if (type === "file" && !INLINED.has(mime)) typed.push(...attachmentAt(url));
    else if (type === "subtask") typed.push(textBlock(textOf(prompt) ?? ""));
    else if (type !== "text" || typeof text !== "string" || !text) continue;
    else if (ignored) notices.push(dataBody("opencode.notice", { text }));
    else (synthetic ? injected : typed).push(textBlock(text));
  }
  // What Baton adds in a hand-off is marked as synthetic, and can have an image.
  const isInjected = injected.length > 0 && contentText(injected).startsWith("<baton-");
  const said = isInjected ? inputBodies([...injected, ...typed], []) : inputBodies(injected, typed);
  return [...said, ...notices, ...unknownBodies(parts)];
}

/** A command that the user typed is stored as a reply with one call. */
export function commandBodies(message: JsonObject): NewEntry[] {
  return objectsOf(message.parts)
    .filter(({ type }) => type === "tool")
    .map(({ state }) => {
      const { content, exitCode } = resultOf(objectOf(state));
      return shellBody(textOf(objectOf(objectOf(state).input).command) ?? "", contentText(content), exitCode);
    });
}

/** A fork has copies of its parent's replies, and is not charged for them. */
export function replyBodies(message: JsonObject, isInherited: boolean): NewEntry[] {
  const info = objectOf(message.info);
  const parts = objectsOf(message.parts);
  const bodies = requestsOf(message).flatMap(({ request, usage, isLast }) => {
    const content = request.flatMap(blocksOf);
    const reply = messageBody({
      role: "assistant",
      content,
      api: "openai-completions",
      provider: textOf(info.providerID) ?? "",
      model: textOf(info.modelID) ?? "",
      usage: isInherited ? usageOf({}, 0) : usage,
      ...outcomeOf(isLast ? info : {}, content),
    });
    const ended = request.filter(({ state }) => ["completed", "error"].includes(objectOf(state).status as string));
    const results = ended.map(({ callID, tool, state }) =>
      resultBody(textOf(callID) ?? "", textOf(tool) ?? "unknown", resultOf(objectOf(state))),
    );
    return [reply, ...results];
  });
  return [...bodies, ...unknownBodies(parts)];
}

/** Older versions put all the requests of a turn into one message. */
export function requestsOf(message: JsonObject): { request: JsonObject[]; usage: Usage; isLast: boolean }[] {
  const info = objectOf(message.info);
  const requests: JsonObject[][] = [[]];
  for (const part of objectsOf(message.parts)) {
    if (part.type === "step-start" && requests.at(-1)?.some(({ type }) => type === "step-finish")) requests.push([]);
    requests.at(-1)?.push(part);
  }
  return requests.map((request, at) => {
    const counted = requests.length > 1 ? (request.findLast(({ type }) => type === "step-finish") ?? {}) : info;
    return { request, usage: usageIn(counted, info), isLast: at === requests.length - 1 };
  });
}

function blocksOf({ type, text, callID, tool, state, url }: JsonObject): ContentBlock[] {
  if (type === "file") return attachmentAt(url);
  if (type === "tool") return [callBlock(callID, tool, objectOf(objectOf(state).input))];
  if (typeof text !== "string" || !text) return [];
  return type === "reasoning" ? [{ type: "thinking", thinking: text }] : type === "text" ? [textBlock(text)] : [];
}

/** opencode goes on sending a reply that was interrupted after it had said something. */
function outcomeOf(
  { error, finish }: JsonObject,
  content: ContentBlock[],
): { stopReason: string; errorMessage?: string } {
  const { name, data } = objectOf(error);
  const isAborted = name === "MessageAbortedError";
  if (error && !(isAborted && content.some(({ type }) => type !== "thinking"))) {
    return {
      stopReason: isAborted ? "aborted" : "error",
      errorMessage: textOf(objectOf(data).message) ?? textOf(name),
    };
  }
  if (content.some(({ type }) => type === "toolCall")) return { stopReason: "toolUse" };
  return { stopReason: finish === "length" ? "length" : "stop" };
}

function resultOf({ status, output, error, metadata, attachments, rejected }: JsonObject): Result {
  const { exit, diff, outputPath, output: partial } = objectOf(metadata);
  const text = status === "error" ? [partial, error].filter(textOf).join("\n") : (textOf(output) ?? "");
  return {
    content: [textBlock(text), ...objectsOf(attachments).flatMap(({ url }) => attachmentAt(url))],
    isError: status === "error" || Boolean(countOf(exit)),
    exitCode: typeof exit === "number" ? exit : undefined,
    patch: status === "error" ? undefined : textOf(diff),
    declined: rejected === true || (status === "error" && /^(Error: )?The user (rejected|dismissed)/.test(text)),
    fullOutputPath: textOf(outputPath),
  };
}
