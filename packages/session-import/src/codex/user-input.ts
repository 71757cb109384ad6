import { type ContentBlock, contentText } from "@baton/session-format";
import { injectedDraft, messageDraft, shellMessage, textBlock } from "../drafts.ts";
import { innerText, leadingElements } from "../tagged-text.ts";
import type { Draft } from "../transcript.ts";
import { contentOf, imageOf } from "./items.ts";
import { unwrapOutput } from "./outputs.ts";
import { type RolloutItem, wordsOf } from "./rollout-item.ts";

const HARNESS_TAG = /^(environment_context|user_instructions|turn_aborted|subagent_notification|user_action|skill)$/;
const IMAGE_LABEL = /^<\/?image\b[^>]*>$/;
const IDE_REQUEST = /^## My request for Codex:\s*/m;

/**
 * The entries for a run of input between two replies. Only a real prompt is echoed by an event, so where the run has
 * echoes they decide. `midTurn` is for a run that follows a tool's output in a file that has echoes.
 */
export function inputDrafts(run: RolloutItem[], midTurn: boolean): Draft[] {
  const echoes = run.filter((item) => item.kind === "input-echo");
  const echoed = new Set(echoes.map((echo) => squeezed(wordsOf(echo))));
  const messages = new Map(run.filter((item) => item.kind === "input").map((item) => [item, blocksOf(item)]));
  const mirrored = new Set<string>();
  const prompts = new Set<RolloutItem>();
  const undecided: RolloutItem[] = [];
  for (const [item, blocks] of messages) {
    if (item.payload.role !== "user") continue;
    const plain = blocks.filter((block) => !isHarness(block));
    const words = [blocks, plain].map((some) => squeezed(contentText(some))).find((text) => echoed.has(text));
    if (words !== undefined && (words || plain.length > 0)) {
      prompts.add(item);
      mirrored.add(words);
    } else if (plain.length > 0) undecided.push(item);
  }

  // An echo that matches no message is worded differently from its message, or is all that is left of a prompt.
  const lone = new Set<RolloutItem>();
  for (const echo of echoes.filter((echo) => !mirrored.has(squeezed(wordsOf(echo))))) {
    const message = undecided.pop();
    if (message) prompts.add(message);
    else lone.add(echo);
  }
  if (echoes.length === 0 && !midTurn) for (const item of undecided) prompts.add(item);

  return run.flatMap((item) => {
    if (lone.has(item)) return promptDrafts(echoBlocks(item), echoed, item.time);
    const blocks = messages.get(item) ?? [];
    return prompts.has(item) ? promptDrafts(blocks, echoed, item.time) : harnessDrafts(blocks, item.time);
  });
}

const squeezed = (text: string): string => text.replace(/\s+/g, "");

function blocksOf({ payload }: RolloutItem): ContentBlock[] {
  return contentOf(payload.content).filter((block) => block.type !== "text" || !IMAGE_LABEL.test(block.text));
}

function echoBlocks(echo: RolloutItem): ContentBlock[] {
  const { message, images } = echo.payload;
  return typeof message === "string" ? [textBlock(message), ...[images].flat().flatMap(imageOf)] : blocksOf(echo);
}

/** Codex adds wrappers with every version, so any block that is one element and nothing else counts. */
function isHarness(block: ContentBlock): boolean {
  if (block.type !== "text") return false;
  if (block.text.startsWith("# AGENTS.md")) return true;
  const { elements, rest } = leadingElements(block.text, (tag) => /[_-]/.test(tag) || HARNESS_TAG.test(tag));
  return elements.length > 0 && !rest;
}

function promptDrafts(blocks: ContentBlock[], echoed: Set<string>, time: string): Draft[] {
  const injected: ContentBlock[] = [];
  const typed: ContentBlock[] = [];
  for (const block of blocks) {
    const request = block.type === "text" && block.text.trimStart().startsWith("# ") && IDE_REQUEST.exec(block.text);
    if (request) {
      injected.push(textBlock(request.input.slice(0, request.index).trim()));
      typed.push(textBlock(request.input.slice(request.index + request[0].length)));
    } else if (isHarness(block) && !echoed.has(squeezed(contentText([block])))) injected.push(block);
    else typed.push(block);
  }
  const prompt = typed.length > 0 ? [messageDraft({ role: "user", content: typed }, time)] : [];
  return [...harnessDrafts(injected, time), ...prompt];
}

function harnessDrafts(blocks: ContentBlock[], time: string): Draft[] {
  const text = contentText(blocks);
  const command = text.trimStart().startsWith("<user_shell_command>") ? innerText(text, "command") : undefined;
  if (command === undefined) return blocks.length > 0 ? [injectedDraft(blocks, time)] : [];
  const output = unwrapOutput((innerText(text, "result") ?? "").replace(/^\n|\n$/g, ""));
  return [messageDraft(shellMessage(command.trim(), output.text, output.exitCode), time)];
}
