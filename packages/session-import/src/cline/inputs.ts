import type { ContentBlock, JsonObject, NewEntry } from "@baton/session-format";
import { inputBodies, resultBody, textBlock } from "../bodies.ts";
import { rawBlocks } from "../claude-code/blocks.ts";
import { jsonIn, objectOf, textOf } from "../loose-json.ts";
import type { Asked } from "./replies.ts";
import { HEADING, inputBlock, resultsOf } from "./results.ts";
import { newsIn, parted } from "./typed-text.ts";

/** Text that can stand where a result is due, and is none. */
const NO_RESULT =
  /^\s*(?:<(?:task|feedback|hook_context|explicit_instructions|environment_details)|\[(?:TASK RESUMPTION|ERROR)\]|# |The user (?:has )?provided|New (?:instructions|message)|You seem to be|Files attached)/;
const NOT_TYPED =
  /^(?:\[(?:TASK RESUMPTION|SYSTEM)\]|The user approved switching to act mode|Warning: this is a legacy)/;
/** Text that only acknowledges the model's words, or only announces the user's. */
const SAYS_NOTHING =
  /^(?:Done|\(tool did not return anything\)|Submission recorded[\s\S]*|The user has provided feedback on the results\..*|(?:The user provided|New instructions|New message).*:)?$/;

export interface Setting {
  /** The calls of the last reply. */
  asked: Asked[];
  /** In a task, only tagged text was typed, and a result can be text that names no call. */
  isTask: boolean;
}

/** What a message on the user's side holds: results, then what Cline added, then what the user typed. */
export function inputsOf(message: JsonObject, { asked, isTask }: Setting): NewEntry[] {
  const { userRunSpan, displayRole, kind } = objectOf(message.metadata);
  const input = new Input(!isTask && userRunSpan !== 0 && !displayRole && !kind);
  const blocks = rawBlocks(message.content);
  for (const block of isTask ? withResults(blocks, asked) : blocks) {
    if (block.type !== "tool_result") input.add(block);
    else input.addResult(block, callOf(block, asked));
  }
  return [...input.results, ...inputBodies(input.injected, input.typed)];
}

function callOf(block: JsonObject, asked: Asked[]): Asked {
  const id = textOf(block.tool_use_id) ?? "";
  return asked.find((call) => call.id === id) ?? { id, name: textOf(block.name) ?? "unknown", parts: [id] };
}

/** Makes a result block of each text that answers a call. Such texts come in the order of the calls. */
function withResults(blocks: JsonObject[], asked: Asked[]): JsonObject[] {
  const waiting = asked.filter(({ id }) => !blocks.some((block) => block.tool_use_id === id));
  const all: JsonObject[] = [];
  /** The content of the result that the block before belongs to. */
  let open: JsonObject[] | undefined;
  for (const block of blocks) {
    const text = block.type === "text" ? textOf(block.text) : undefined;
    const [heading, name] = HEADING.exec(text ?? "") ?? [];
    const isAfterHeading = open?.length === 1 && textOf(open[0]?.text)?.replace(HEADING, "") === "";
    if (open && (block.type === "image" || (isAfterHeading && !heading && newsIn(text ?? "") === undefined))) {
      open.push(block);
      continue;
    }
    const named = waiting.findIndex((call) => call.name === name);
    const [call] = text && !NO_RESULT.test(text) ? waiting.splice(Math.max(named, 0), 1) : [];
    open = call && [block];
    all.push(call ? { type: "tool_result", tool_use_id: call.id, content: open } : block);
  }
  return all;
}

class Input {
  readonly results: NewEntry[] = [];
  readonly injected: ContentBlock[] = [];
  readonly typed: ContentBlock[] = [];
  readonly #isBareTextTyped: boolean;

  constructor(isBareTextTyped: boolean) {
    this.#isBareTextTyped = isBareTextTyped;
  }

  addResult(block: JsonObject, { name, parts }: Asked): void {
    if (parts.length === 0) {
      for (const part of rawBlocks(block.content)) this.add(part, false);
      return;
    }
    const { results, typed } = resultsOf(block.content, parts.length, block.is_error === true);
    this.results.push(...results.map((result, at) => resultBody(parts[at] as string, name, result)));
    if (typed) this.typed.push(textBlock(typed));
  }

  add(raw: JsonObject, isBareTextTyped = this.#isBareTextTyped): void {
    const block = inputBlock(raw);
    if (block.type !== "text") this.typed.push(block);
    else if (raw.type !== "text") this.injected.push(block);
    else {
      const { typed, rest } = partsOf(block.text.replace(HEADING, ""), isBareTextTyped);
      if (!SAYS_NOTHING.test(rest.trim())) this.injected.push(textBlock(rest));
      if (typed) (NOT_TYPED.test(typed) ? this.injected : this.typed).push(textBlock(typed));
    }
  }
}

function partsOf(text: string, isBareTextTyped: boolean): { typed?: string; rest: string } {
  const news = newsIn(text);
  if (news !== undefined) return { rest: news };
  // Kilo Code's way to pass on what the user said after too many mistakes.
  const guidance = text.startsWith('{"status":"guidance"') && textOf(jsonIn(text).feedback);
  if (guidance) return { typed: guidance, rest: "" };
  const parts = parted(text);
  const isWrapped = parts.typed !== undefined && (!isBareTextTyped || /^\s*<(?:user_|mode_notice)/.test(text));
  return isBareTextTyped && !isWrapped ? { typed: text, rest: "" } : parts;
}
