import type { ContentBlock, JsonObject } from "@baton/session-format";
import { type Result, textBlock, unknownBlock } from "../bodies.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { imageIn } from "./attachments.ts";

const NO_OUTPUT = "[VS Code did not record this call's output.]";
const DENIED = 0;
const SKIPPED = 5;
const DECLINED = /^The user (chose to skip|cancelled) the tool call/;
const FAILED =
  /^(ERROR( while calling tool)?: |Error calling tool |Applying patch failed|String replacement failed|File does not exist: )/;
const EXIT_CODE = /^Command exited with code (-?\d+)\s*$/m;

/** A result as the model got it. `shown` is what the editor made of the same call. */
export function recordedResult(name: string, stored: JsonObject, shown: Result | undefined): Result {
  const content = objectsOf(stored.content).flatMap(blocksOf);
  const text = content.find((block) => block.type === "text")?.text ?? "";
  const code = name === "run_in_terminal" ? EXIT_CODE.exec(text.slice(-200))?.[1] : undefined;
  const exitCode = code === undefined ? shown?.exitCode : Number(code);
  const declined = DECLINED.test(text);
  const hasFailed = name === "run_in_terminal" ? /^ERROR while calling tool: /.test(text) : FAILED.test(text);
  const isError = declined || hasFailed || Boolean(exitCode) || (shown?.isError === true && !shown.declined);
  return { content, isError, exitCode: declined ? undefined : exitCode, declined };
}

function blocksOf(part: JsonObject): ContentBlock[] {
  if (typeof part.value === "string") return [textBlock(part.value)];
  const { node } = objectOf(part.value);
  if (node) return [textBlock(treeText(objectOf(node)))];
  if (part.mimeType === "cache_control") return [];
  return [imageIn(part.data, part.mimeType) ?? unknownBlock(part)];
}

/** Most results are stored as the tree of elements that their text was rendered from. */
function treeText(root: JsonObject): string {
  const pieces: string[] = [];
  function visit(node: JsonObject): void {
    if (node.lineBreakBefore && pieces.at(-1)?.endsWith("\n") === false) pieces.push("\n");
    if (textOf(node.text)) pieces.push(node.text as string);
    for (const child of objectsOf(node.children)) visit(child);
  }
  visit(root);
  return pieces.join("");
}

/** What the editor kept of a result in order to show it. Undefined for a call that never ran. */
export function shownResult({
  isConfirmed,
  resultDetails,
  toolSpecificData,
  resultError,
}: JsonObject): Result | undefined {
  const answer = objectOf(isConfirmed).type;
  if (isConfirmed === false || answer === DENIED || answer === SKIPPED)
    return { content: [textBlock("The user did not allow this call.")], isError: true, declined: true };
  const [data, details] = [objectOf(toolSpecificData), objectOf(resultDetails)];
  const listed = objectsOf(details.output).flatMap(({ isText, value }) =>
    isText === false ? [] : (textOf(value) ?? []),
  );
  const outputs = [objectOf(data.terminalCommandOutput).text, data.output, data.result, details.output, resultError];
  const text = outputs.find((output) => typeof output === "string") ?? textOf(listed.join("\n"));
  if (text === undefined && !isConfirmed) return undefined;
  const code = objectOf(data.terminalCommandState).exitCode;
  const exitCode = typeof code === "number" ? code : undefined;
  return {
    content: [textBlock(text ?? NO_OUTPUT)],
    isError: Boolean(details.isError || resultError || exitCode),
    exitCode,
  };
}

export const plainResult = (text = NO_OUTPUT): Result => ({ content: [textBlock(text)], isError: false });
