import type { ContentBlock, JsonObject } from "@baton/session-format";
import { textBlock } from "../drafts.ts";
import { innerText, leadingElements } from "../tagged-text.ts";
import { contentBlock } from "./blocks.ts";

const HARNESS_TAG =
  /^(system-reminder|ide_\w+|(local-)?command-\w+|bash-\w+|task-notification|teammate-message|[\w-]+-hook|user-memory-input)$/;
const HARNESS_TEXT = /^(\[Request interrupted by user[^\]\n]*\]\s*$|Caveat: The messages below were generated)/;
const REMINDER = "<system-reminder>";

/** The blocks of a user record, other than tool results, by who wrote them. */
export interface UserInput {
  typed: ContentBlock[];
  injected: ContentBlock[];
  shellCommand?: string;
  shellOutput?: string;
}

/** `isAnswered` tells a slash command that went to the model from one that Claude Code handled itself. */
export function classifyInput(blocks: JsonObject[], isAnswered: () => boolean): UserInput {
  const input: UserInput = { typed: [], injected: [] };
  for (const block of blocks.map(contentBlock)) {
    if (block.type !== "text") input.typed.push(block);
    else if (HARNESS_TEXT.test(block.text)) input.injected.push(block);
    else if (!readShell(block.text, input)) readText(block.text, input, isAnswered);
  }
  return input;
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
  const name = elements.some(({ tag }) => tag === "command-name") && innerText(text, "command-name");
  const isPrompt = name && (elements[0]?.tag === "command-message" || isAnswered());
  if (isPrompt)
    input.typed.push(textBlock(`${name.replace(/^\/?/, "/")} ${innerText(text, "command-args") ?? ""}`.trim()));
  const wrapped = elements.filter(({ tag }) => !(isPrompt && tag.startsWith("command-")));
  // Claude Code follows a task notification with advice of its own.
  const isNotice = elements.some(({ tag }) => tag === "task-notification");
  const reminderAt = rest.trimEnd().endsWith("</system-reminder>") ? rest.indexOf(`\n${REMINDER}`) : -1;
  const typedEnd = isNotice ? 0 : reminderAt === -1 ? rest.length : reminderAt;
  const injected = [...wrapped.map((element) => element.text), rest.slice(typedEnd).trim()].filter(Boolean);
  if (injected.length > 0) input.injected.push(textBlock(injected.join("\n")));
  if (rest.slice(0, typedEnd).trim()) input.typed.push(textBlock(rest.slice(0, typedEnd)));
}
