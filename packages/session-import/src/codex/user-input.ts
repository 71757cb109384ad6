import {
  type ContentBlock,
  contentText,
  HARNESS,
  innerText,
  type JsonObject,
  leadingElements,
  type NewEntry,
} from "@baton/session-format";
import { attachmentAt, inputBodies, shellBody, textBlock } from "../bodies.ts";
import { draftsFrom } from "../drafts.ts";
import type { Draft } from "../transcript.ts";
import { contentOf } from "./items.ts";
import { unwrapOutput } from "./outputs.ts";
import { payloadOf, type RolloutItem, wordsOf } from "./rollout-item.ts";

const HARNESS_TAG = /^(environment_context|user_instructions|turn_aborted|subagent_notification|user_action|skill)$/;
const IMAGE_LABEL = /^<\/?image\b[^>]*>$/;

/**
 * The entries for a run of input between two replies. Only a real prompt is echoed by an event, so where the run has
 * echoes they decide. `midTurn` is for a run that follows a tool's output in a file that has echoes.
 */
export function inputDrafts(run: RolloutItem[], midTurn: boolean): Draft[] {
  const echoes = run.filter((item) => item.kind === "input-echo");
  const echoed = new Set(echoes.map((echo) => squeezed(wordsOf(echo))));
  const messages = new Map(run.filter((item) => item.kind === "input").map((item) => [item, blocksOf(item.payload)]));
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
    if (item.kind === "input-echo" && !lone.has(item)) return [];
    const isPrompt = prompts.has(item) || lone.has(item);
    return draftsFrom(item.source, item.record, isPrompt ? promptReader(item, echoed) : harnessBodies);
  });
}

const squeezed = (text: string): string => text.replace(/\s+/g, "");

/** Of a message or of its echo. */
function blocksOf({ message, images, content }: JsonObject): ContentBlock[] {
  if (typeof message === "string") return [textBlock(message), ...[images].flat().flatMap(attachmentAt)];
  return contentOf(content).filter((block) => block.type !== "text" || !IMAGE_LABEL.test(block.text));
}

/** Codex adds wrappers with every version, so any block that is one element and nothing else counts. */
function isHarness(block: ContentBlock): boolean {
  if (block.type !== "text") return false;
  if (block.text.startsWith("# AGENTS.md")) return true;
  const { elements, rest } = leadingElements(block.text, (tag) => /[_-]/.test(tag) || HARNESS_TAG.test(tag));
  return elements.length > 0 && !rest;
}

/** What looks like the harness's and was echoed all the same, the user typed. */
function promptReader({ payload }: RolloutItem, echoed: Set<string>): (record: JsonObject) => NewEntry[] {
  return promptBodies(
    blocksOf(payload).map((block) => isHarness(block) && !echoed.has(squeezed(contentText([block])))),
  );
}

const promptBodies =
  (isInjected: boolean[]) =>
  (record: JsonObject): NewEntry[] => {
    const injected: ContentBlock[] = [];
    const typed: ContentBlock[] = [];
    for (const [at, block] of blocksOf(payloadOf(record)).entries()) {
      const request =
        block.type === "text" && block.text.trimStart().startsWith("# ") && HARNESS.ideRequest.exec(block.text);
      if (request) {
        injected.push(textBlock(request.input.slice(0, request.index).trim()));
        typed.push(textBlock(request.input.slice(request.index + request[0].length)));
      } else (isInjected[at] ? injected : typed).push(block);
    }
    return [...bodiesOfHarness(injected), ...inputBodies([], typed)];
  };

const harnessBodies = (record: JsonObject): NewEntry[] => bodiesOfHarness(blocksOf(payloadOf(record)));

function bodiesOfHarness(blocks: ContentBlock[]): NewEntry[] {
  const text = contentText(blocks);
  const command = text.trimStart().startsWith("<user_shell_command>") ? innerText(text, "command") : undefined;
  if (command === undefined) return inputBodies(blocks, []);
  const output = unwrapOutput((innerText(text, "result") ?? "").replace(/^\n|\n$/g, ""));
  return [shellBody(command.trim(), output.text, output.exitCode)];
}
