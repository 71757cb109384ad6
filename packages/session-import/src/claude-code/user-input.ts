import { type ContentBlock, innerText, type JsonObject, leadingElements, type NewEntry } from "@baton/session-format";
import { injectedBody, inputBodies, textBlock } from "../bodies.ts";
import { objectOf } from "../loose-json.ts";
import { blocksOf, contentBlock, isResult, rawBlocks } from "./blocks.ts";

const HARNESS_TAG =
  /^(system-reminder|ide_\w+|(local-)?command-\w+|bash-\w+|task-notification|teammate-message|[\w-]+-hook|user-memory-input|baton-\w+)$/;
const HARNESS_TEXT = /^(\[Request interrupted by user[^\]\n]*\]\s*$|Caveat: The messages below were generated)/;
const HARNESS_ORIGINS = new Set<unknown>(["task-notification", "coordinator", "peer"]);
const REMINDER = "<system-reminder>";

/** What a record gives the model besides tool results, by who wrote it. */
export interface UserInput {
  typed: ContentBlock[];
  injected: ContentBlock[];
  /** A typed command that Claude Code handled itself, such as `/compact`. */
  command?: string;
  shellCommand?: string;
  shellOutput?: string;
}

/** Input is stored in user records, in attachments, in the queue's log and, for commands, in system records. */
export function inputBlocks(record: JsonObject): JsonObject[] {
  if (record.type === "user") return blocksOf(record).filter((block) => !isResult(block));
  return rawBlocks(record.type === "attachment" ? objectOf(record.attachment).prompt : record.content);
}

function mayBeTyped(record: JsonObject): boolean {
  const {
    isMeta,
    origin,
    commandMode = "prompt",
  } = record.type === "attachment" ? objectOf(record.attachment) : record;
  return isMeta !== true && commandMode === "prompt" && !HARNESS_ORIGINS.has(objectOf(origin).kind);
}

/** `isAnswered` tells a slash command that went to the model from one that Claude Code handled itself. */
export function classifyInput(record: JsonObject, isAnswered: () => boolean): UserInput {
  const blocks = inputBlocks(record).map(contentBlock);
  if (!mayBeTyped(record)) return { typed: [], injected: blocks };
  const input: UserInput = { typed: [], injected: [] };
  for (const block of blocks) {
    if (block.type !== "text") input.typed.push(block);
    else if (HARNESS_TEXT.test(block.text)) input.injected.push(block);
    else if (!readShell(block.text, input)) readText(block.text, input, isAnswered);
  }
  return input;
}

export function bodiesOf({ typed, injected, command }: UserInput): NewEntry[] {
  if (command === undefined) return inputBodies(injected, typed);
  return [injectedBody(injected, { details: { command } }), ...inputBodies([], typed)];
}

function readShell(text: string, input: UserInput): boolean {
  if (!/^\s*<bash-(input|stdout|stderr)>/.test(text)) return false;
  const command = /^\s*<bash-input>/.test(text) ? innerText(text, "bash-input") : undefined;
  const streams = [innerText(text, "bash-stdout"), innerText(text, "bash-stderr")].filter((part) => part !== undefined);
  input.shellCommand ??= command;
  if (streams.length > 0) input.shellOutput = [input.shellOutput, ...streams].filter(Boolean).join("\n");
  return command !== undefined || streams.length > 0;
}

function readText(text: string, input: UserInput, isAnswered: () => boolean): void {
  const { elements, rest } = leadingElements(text, (tag) => HARNESS_TAG.test(tag));
  const has = (wanted: string): boolean => elements.some(({ tag }) => tag === wanted);
  const name = has("command-name") && innerText(text, "command-name");
  const command = name && `${name.replace(/^\/?/, "/")} ${innerText(text, "command-args") ?? ""}`.trim();
  const isPrompt = command && (elements[0]?.tag === "command-message" || isAnswered());
  if (isPrompt) input.typed.push(textBlock(command));
  else if (command) input.command = command;
  else if (has("user-memory-input")) input.command = `# ${innerText(text, "user-memory-input")}`;
  const wrapped = elements.filter(({ tag }) => !(isPrompt && tag.startsWith("command-")));
  const reminderAt = rest.trimEnd().endsWith("</system-reminder>") ? rest.indexOf(`\n${REMINDER}`) : -1;
  // Claude Code follows a task notification with advice of its own.
  const typedEnd = has("task-notification") ? 0 : reminderAt === -1 ? rest.length : reminderAt;
  const injected = [...wrapped.map((element) => element.text), rest.slice(typedEnd).trim()].filter(Boolean);
  if (injected.length > 0) input.injected.push(textBlock(injected.join("\n")));
  if (rest.slice(0, typedEnd).trim()) input.typed.push(textBlock(rest.slice(0, typedEnd)));
}
