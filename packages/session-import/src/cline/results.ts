import { type ContentBlock, contentText, type JsonObject } from "@baton/session-format";
import { type Result, textBlock } from "../bodies.ts";
import { contentBlock, rawBlocks } from "../claude-code/blocks.ts";
import { jsonIn, textOf } from "../loose-json.ts";
import { parted } from "./typed-text.ts";

/** What stands above a result in a task. It can quote a command of many lines. */
export const HEADING = /^\[(\w+)(?:\]| [\s\S]*?\]) Result:(?:\s|$)/;

const DECLINED = /^(?:\{"error":")?(?:(?:The u|U)ser denied |Tool \\?"\w+\\?" was denied by user)/;
const FAILED =
  /^(?:The tool execution failed|Error\b|<error_details>|Skipping tool|Tool (?:\[|was interrupted)|Task was interrupted|Unable to apply|No changes (?:needed|were)|Access to .* is blocked|\{"error":)/;
const EXIT_CODE =
  /^(?:Command (?:executed successfully \(exit code (0)\)\.|failed with exit code (-?\d+)\.|executed\.|executed in terminal[^\n]*?(?:\n(?=Exit))?Exit code: (-?\d+))(?:\nOutput:)?|\[Command exited with code (-?\d+)\])(?:\n|$)/;
/** Only these results hold what the user typed. In any other, such a tag is part of a file or of some output. */
const FEEDBACK =
  /^The user (?:denied|approved) this operation and provided.*\n<feedback>|^The user provided.*\n<feedback>/m;
const CAN_HAVE_FEEDBACK = /^(?:The user |Command is still running)/;
/** How to go on after an edit, said the same way each time. */
const ADVICE = /(?<=<\/final_file_content>)\n\nIMPORTANT: For any future changes[^\n]*\n*/;

/** An image or attached file as a session has it, or any block of Anthropic's. */
export function inputBlock(block: JsonObject): ContentBlock {
  const data = block.type === "image" && textOf(block.data);
  if (data) return { type: "image", data, mimeType: textOf(block.mediaType) ?? "image/png" };
  if (block.type === "file") return textBlock(`Contents of ${textOf(block.path)}:\n${textOf(block.content) ?? ""}`);
  return contentBlock(block);
}

/** The results of the `count` calls that one call became, and what the user typed when asked to allow it. */
export function resultsOf(content: unknown, count: number, isError: boolean): { results: Result[]; typed?: string } {
  const single = typeof content === "string" && /^\{"(?:query|text)":/.test(content) ? jsonIn(content) : {};
  // A subagent's report comes with counts that its own file has too.
  if ("finishReason" in single && textOf(single.text))
    return resultsOf([textBlock(single.text as string)], count, isError);
  const blocks = "success" in single ? [single] : rawBlocks(content);
  if (blocks.length === count && blocks.every(isOperation)) return { results: blocks.map(operationResult) };
  const parts = blocks.flatMap((block) => (isOperation(block) ? operationResult(block).content : inputBlock(block)));
  const whole = contentText(parts.filter(({ type }) => type === "text")).replace(HEADING, "");
  const { typed, rest, status } = withoutFeedback(whole);
  const result = resultIn(rest.replace(ADVICE, "\n\n"), isError || status === "error");
  result.content.push(...parts.filter(({ type }) => type !== "text"));
  return { results: Array.from({ length: count }, () => result), typed };
}

const isOperation = (block: JsonObject): boolean => "query" in block && "success" in block;

/** A session's tools answer with one of these for each command, file or query. */
function operationResult({ result, error, success }: JsonObject): Result {
  if (Array.isArray(result)) return { content: rawBlocks(result).map(inputBlock), isError: success === false };
  const text = textOf(result) ?? textOf(error) ?? (result ? JSON.stringify(result) : "");
  return { ...resultIn(text, false), isError: success === false };
}

function resultIn(text: string, isError: boolean): Result {
  const [preamble = "", ...codes] = EXIT_CODE.exec(text) ?? [];
  const code = codes.find(Boolean);
  const exitCode = code ? Number(code) : undefined;
  const declined = DECLINED.test(text);
  const content = [textBlock(text.slice(preamble.length))];
  return { content, exitCode, declined, isError: isError || declined || Boolean(exitCode) || FAILED.test(text) };
}

function withoutFeedback(text: string): { typed?: string; rest: string; status?: unknown } {
  // With native calls Kilo Code says it in JSON, on a line above any output.
  const [line = ""] = text.startsWith('{"status":') ? text.split("\n", 1) : [];
  const { status, message, feedback, error } = jsonIn(line);
  if (typeof message === "string" && /^(?:denied|approved|error)$/.test(`${status}`)) {
    const rest = [message, textOf(error), text.slice(line.length).trim()].filter(Boolean).join("\n");
    return { typed: textOf(feedback), rest, status };
  }
  const start = CAN_HAVE_FEEDBACK.test(text) ? text.search(FEEDBACK) : -1;
  if (start === -1) return { rest: text };
  const { typed, rest } = parted(text.slice(start));
  return { typed, rest: text.slice(0, start) + rest };
}
