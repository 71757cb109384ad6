import { type ContentBlock, contentText, type JsonObject, type NewEntry } from "@baton/session-format";
import { attachmentAt, inputBodies, type Result, resultBody, textBlock, unknownBlock } from "../bodies.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { type Reply, replyBody } from "./reply.ts";
import { callOf } from "./tools.ts";

// The messages that the model was given: whole in the CLI's store, and without ids or results in a transcript.

const QUERY = /<user_query>\n?(.*)<\/user_query>/s;
const HARNESS_START = /^\s*<[a-z]+(?:[_-][a-z]+)+[\s>]/;
const STAMP = /<timestamp>(?:\w+day, )?([^<(]+)\(UTC(?:([+-])(\d+)(?::(\d+))?)?\)<\/timestamp>\s*/;
const WORKSPACE = /^Workspace Path: (.+)$|path of the user's workspace is (.+?)\. The user's shell/m;
const SHELL_OUTPUT = /^Exit code: (-?\d+)\n\nCommand output:\n\n```\n(.*)\n```\n/s;
const NO_RESULT: Result = { content: [textBlock("[Cursor did not record this result.]")], isError: false };

function partsOf(record: JsonObject): JsonObject[] {
  const { content } = record.message ? objectOf(record.message) : record;
  return typeof content === "string" ? [{ type: "text", text: content }] : objectsOf(content);
}

const textIn = (record: JsonObject): string =>
  partsOf(record)
    .map(({ text }) => textOf(text) ?? "")
    .join("\n");

/** The only time in a message is the minute that the harness put before a prompt. */
export function timeIn(record: JsonObject): string | undefined {
  const [, local, sign = "+", hours = "0", minutes = "00"] = STAMP.exec(textIn(record)) ?? [];
  const time = Date.parse(`${local} GMT${sign}${hours.padStart(2, "0")}${minutes}`);
  return local && time ? new Date(time).toISOString() : undefined;
}

export function folderIn(record: JsonObject): string | undefined {
  const text = textIn(record);
  return text.trimStart().startsWith("<user_info>") ? WORKSPACE.exec(text)?.slice(1).find(textOf)?.trim() : undefined;
}

export const modelIn = (record: JsonObject): string | undefined =>
  [record, ...partsOf(record)].map((part) => textOf(optionsOf(part).modelName)).find(Boolean);

const optionsOf = (part: JsonObject): JsonObject => objectOf(objectOf(part.providerOptions).cursor);

export function promptBodies(record: JsonObject): NewEntry[] {
  const [injected, typed]: [ContentBlock[], ContentBlock[]] = [[], []];
  const hasQuery = QUERY.test(textIn(record));
  for (const part of partsOf(record)) {
    if (part.type !== "text") {
      (part.type === "image" ? typed : injected).push(...attachmentOf(part));
      continue;
    }
    const text = (textOf(part.text) ?? "").replace(STAMP, "");
    const query = QUERY.exec(text);
    const rest = (query ? text.slice(0, query.index) + text.slice(query.index + query[0].length) : text).trim();
    const isHarness = hasQuery || HARNESS_START.test(rest) || optionsOf(record).isSummary;
    if (rest) (isHarness ? injected : typed).push(textBlock(rest));
    if (query?.[1]?.trim()) typed.push(textBlock(query[1].trim()));
  }
  return inputBodies(injected, typed);
}

function attachmentOf(part: JsonObject): ContentBlock[] {
  const { hex } = objectOf(part.image);
  const mimeType = textOf(part.mimeType) ?? "image/png";
  if (typeof hex === "string") return [{ type: "image", data: Buffer.from(hex, "hex").toString("base64"), mimeType }];
  return textOf(part.image) ? attachmentAt(part.image) : [unknownBlock(part)];
}

/** `key` makes up ids for a transcript's calls. Each of those gets a result that says it has none, so that its edit counts. */
export function replyBodies(record: JsonObject, key: string, model: string): NewEntry[] {
  const content = partsOf(record).flatMap((part, at): Reply["content"] => {
    if (part.type === "tool_use") return [callOf(`call_${key}_${at}`, part.name, part.input)];
    if (part.type === "tool-call") return [callOf(idOf(part), part.toolName, part.args ?? part.input)];
    const thinking = textOf(part.text) ?? textOf(part.thinking);
    if (part.type === "reasoning" || part.type === "thinking") return thinking ? [{ type: "thinking", thinking }] : [];
    if (part.type === "redacted-reasoning") return [];
    if (part.type !== "text") return [unknownBlock(part)];
    // It stands for encrypted thinking, after the text.
    const text = (textOf(part.text) ?? "").replace(/(?:(?:^|\n+)\[REDACTED\])+\s*$/, "");
    return text.trim() ? [textBlock(text)] : [];
  });
  const unanswered = record.message ? content.filter((block) => block.type === "toolCall") : [];
  const results = unanswered.map(({ id, name }) => resultBody(id, name, NO_RESULT));
  return content.length > 0 ? [replyBody({ content, model, input: 0, output: 0 }), ...results] : [];
}

const idOf = (part: JsonObject): string => `${part.toolCallId ?? ""}`.replaceAll(/\s/g, "_");

export function resultBodies(record: JsonObject): NewEntry[] {
  const { isError, output } = objectOf(optionsOf(record).highLevelToolCallResult);
  const { success, rejected } = objectOf(output);
  return partsOf(record).map((part) => {
    const given = textOf(part.result) ?? contentText(objectsOf(part.experimental_content) as ContentBlock[]);
    const text = given || (part.result ? JSON.stringify(part.result) : "");
    const [, code, shown = text] = SHELL_OUTPUT.exec(text) ?? [];
    const exitCode = code === undefined ? undefined : Number(code);
    return resultBody(idOf(part), textOf(part.toolName) ?? "unknown", {
      content: [textBlock(shown)],
      isError: isError === true || part.isError === true || !!exitCode || !!rejected,
      exitCode,
      declined: !!rejected,
      patch: textOf(objectOf(success).diffString),
    });
  });
}
