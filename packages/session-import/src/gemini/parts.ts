// The parts of a message in Gemini's API, which Gemini CLI and its forks record.
import { type ContentBlock, contentText, type JsonObject, leadingElements, type NewEntry } from "@baton/session-format";
import { inputBodies, type Result, shellBody, textBlock, unknownBlock } from "../bodies.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";

const HARNESS_TAG = /^(session_context|hook_context|state_snapshot|baton-\w+)$/;
const HARNESS_TEXT =
  /^(System: |This is the Gemini CLI\. We are setting up|Here is (the user's editor context|a summary of changes in the user's editor))/;
/** What Gemini CLI has the model say to the summary with which it replaces the history. */
export const ACKNOWLEDGEMENT = "Got it. Thanks for the additional context!";
export const REFERENCED_FILES = "--- Content from referenced files ---";
const TYPED_COMMAND =
  /^I ran the following shell command:\n```sh\n(.*?)\n```\n\nThis produced the following result:\n```\n(.*)\n```\s*$/s;

/** Content as Gemini's API spells it, always as a list. */
export const partsOf = (content: unknown): JsonObject[] =>
  objectsOf([content].flat().map((part) => (typeof part === "string" ? { text: part } : part)));

export const wordsOf = (content: unknown): string =>
  partsOf(content)
    .flatMap((part) => textOf(part.text) ?? [])
    .join("");

export function blocksOf(parts: JsonObject[]): ContentBlock[] {
  return parts.flatMap((part): ContentBlock[] => {
    const { data, mimeType } = objectOf(part.inlineData);
    if (typeof data === "string" && typeof mimeType === "string") return [{ type: "image", data, mimeType }];
    if (typeof part.text !== "string") return part.fileData ? [unknownBlock(part)] : [];
    if (!part.text) return [];
    return [part.thought ? { type: "thinking", thinking: part.text } : textBlock(part.text)];
  });
}

/** `shown` is what was typed, where Gemini CLI sent something else: a file's text for an `@path`, a command's prompt. */
export function promptBodies(parts: JsonObject[], shown: unknown): NewEntry[] {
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

/** `call` is a recorded call or a bare response. `parts` can hold the responses to other calls too. */
export function resultOf(call: JsonObject, parts: JsonObject[], ownsAttachments: boolean): Result {
  const responses = objectsOf(parts.map((part) => part.functionResponse));
  const own = responses.find(({ id }) => id === call.id) ?? responses[0];
  const response = objectOf(own?.response);
  const said = response.output ?? response.error ?? own?.response;
  const text = typeof said === "string" ? said : said === undefined ? wordsOf(parts) : JSON.stringify(said);
  const media = [...partsOf(own?.parts), ...(ownsAttachments ? parts : [])].filter((part) => part.inlineData);
  const code = call.name === "run_shell_command" ? /^Exit Code: (-?\d+)$/m.exec(text.slice(-500))?.[1] : undefined;
  const isError =
    call.status === "error" || call.status === "cancelled" || "error" in response || Boolean(Number(code));
  return {
    content: [textBlock(text), ...blocksOf(media)],
    isError,
    exitCode: code === undefined ? undefined : Number(code),
    patch: isError ? undefined : textOf(objectOf(call.resultDisplay).fileDiff),
    declined: isError && /^\[Operation Cancelled\].{0,20}User (denied|did not allow)/.test(text),
  };
}
