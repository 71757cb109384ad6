import { BYTES_PER_TOKEN, contentText, type ToolCall, textTokens, toolKind } from "@baton/session-format";
import { unifiedDiff } from "./action-diff.ts";
import { contextPart } from "./own-text.ts";
import { type Action, type Call, type Input, type NativeCall, type Part, type Tools, textBlock } from "./parts.ts";
import type { Step, ToolUse } from "./steps.ts";

/** How many bytes of each kind of text are kept. Images are kept only where there is no limit. */
export interface Limits {
  /** Prompts, replies and summaries. */
  speech: number;
  /** Arguments of calls, attached files, and what tools that the target lacks gave back, such as a subagent's report. */
  detail: number;
  output: number;
}

export const WHOLE: Limits = { speech: Infinity, detail: Infinity, output: Infinity };
export const SHORT: Limits = { speech: Infinity, detail: 1500, output: 400 };
/** What was asked, decided and answered, without the work in between. */
export const SPEECH: Limits = { speech: 2000, detail: 0, output: 0 };

/** Tools by which the user answers a question or approves a plan. */
const isDecision = (call: ToolCall): boolean => ["question", "proposal"].includes(toolKind(call));
const IMAGE_TOKENS = 1600;
/** What a provider adds around a message, and around a call with its result. */
const [MESSAGE_TOKENS, CALL_TOKENS] = [8, 30];

/** A step as messages in the target's own tools. Calls have no ids yet. */
export function render({ kind, content, uses }: Step, limits: Limits, tools: Tools): Part[] {
  if (kind === "prompt") return [{ kind, content: cutAll(content, limits.speech) }];
  if (kind === "summary") return [contextPart(cutAll(content, limits.speech))];
  if (kind === "context") return limits.detail > 0 ? [contextPart(cutAll(content, limits.detail))] : [];

  const text = cut(content.map((block) => contentText([block])).join("\n\n"), limits.speech);
  if (limits.detail === 0 && uses.length > 0) {
    const decisions = uses.filter(({ call }) => isDecision(call));
    return decisions.map((use) => callAsText(use, limits.speech));
  }
  const calls: Call[][] = [];
  const others: Part[] = [];
  for (const use of uses) {
    // The brief has the latest plan.
    if (limits === SHORT && use.actions[0]?.kind === "plan") continue;
    const native = nativeCalls(use, limits, tools);
    if (native) calls.push(native);
    else others.push(callAsText(use, isDecision(use.call) ? limits.speech : limits.detail));
  }
  return text || calls.length > 0 ? [{ kind, text, calls: calls.flat() }, ...others] : others;
}

/** As much of a step as `tokens` holds. */
export function renderWithin(step: Step, tokens: number, tools: Tools): Part[] {
  let parts = render(step, WHOLE, tools);
  for (let bytes = tokens * BYTES_PER_TOKEN; tokensOf(parts) > tokens; bytes = Math.floor(bytes * 0.8)) {
    if (bytes < 16) return [];
    parts = render(step, { speech: bytes, detail: bytes, output: bytes }, tools);
  }
  return parts;
}

export function tokensOf(parts: readonly Part[]): number {
  let tokens = 0;
  for (const part of parts) {
    tokens += MESSAGE_TOKENS + (part.kind === "reply" ? textTokens(part.text) : inputTokens(part.content));
    for (const { args, output } of part.kind === "reply" ? part.calls : []) {
      tokens += CALL_TOKENS + textTokens(JSON.stringify(args)) + inputTokens(output);
    }
  }
  return tokens;
}

const inputTokens = (content: Input[]): number =>
  content.reduce((sum, block) => sum + (block.type === "text" ? textTokens(block.text) : IMAGE_TOKENS), 0);

/** Undefined if the target has no such tool, or the arguments are too long: a model would copy a call that is cut. */
function nativeCalls({ actions, output, failed, exitCode }: ToolUse, limits: Limits, tools: Tools): Call[] | undefined {
  const single = actions.flatMap((action): Action[] =>
    action.kind === "edit" && tools.oneReplacementPerEdit
      ? action.replacements.map((replacement) => ({ ...action, replacements: [replacement] }))
      : [action],
  );
  if (single.length === 0 || single.some(({ kind }) => !tools[kind])) return undefined;
  if (limits.detail < Infinity && Buffer.byteLength(JSON.stringify(actions)) > limits.detail) return undefined;
  const kept = cutAll(failed ? output.map(asText) : output, limits.output);
  return single.map((action, at) => {
    const native = (tools[action.kind] as (action: Action) => NativeCall)(action);
    // One result has to serve for all the calls made of one. A plan's result is the source harness's advice.
    const isPlain = at < single.length - 1 || (action.kind === "plan" && !failed);
    return {
      ...native,
      id: "",
      action,
      output: isPlain ? [textBlock(failed ? "Failed." : "Done.")] : kept,
      failed,
      exitCode,
    };
  });
}

/** In the user's role, since a model that saw such text as its own would write more of it in place of real calls. */
function callAsText({ call, actions, output, failed, isWaiting }: ToolUse, limit: number): Part {
  if (isWaiting)
    return contextPart([textBlock(`A command above ${failed ? "failed" : "went on"} with:`), ...cutAll(output, limit)]);
  const input =
    actions.length > 0 ? actions.map(describe).join("\n") : `${call.name} ${JSON.stringify(call.arguments)}`;
  const heading = `Record of a tool call by the previous agent:\n${cut(input, limit)}\n${failed ? "It failed with" : "The tool returned"}:`;
  return contextPart([textBlock(heading), ...cutAll(output, limit)]);
}

function describe(action: Action): string {
  switch (action.kind) {
    case "shell":
      return `Run: ${action.command}`;
    case "read":
      return `Read ${action.path}`;
    case "write":
      return `Write ${action.path}:\n${action.content}`;
    case "edit":
      return `Edit:\n\`\`\`diff\n${unifiedDiff(action)}\`\`\``;
    case "plan":
      return `Set the plan:\n${action.todos.map(({ status, content }) => `- (${status}) ${content}`).join("\n")}`;
  }
}

const asText = (block: Input): Input => (block.type === "image" ? textBlock("[An image is left out.]") : block);

function cutAll(content: Input[], limit: number): Input[] {
  return limit === Infinity ? content : [textBlock(cut(contentText(content.map(asText)), limit))];
}

/** Keeps the start and the end, where a command's outcome is. */
function cut(text: string, limit: number): string {
  const size = Buffer.byteLength(text);
  if (size <= limit) return text;
  const bytes = Buffer.from(text);
  const start = bytes.toString("utf8", 0, Math.floor(limit * 0.6)).replace(/\uFFFD$/, "");
  const end = bytes.toString("utf8", size - Math.floor(limit * 0.4)).replace(/^\uFFFD+/, "");
  const shorter = `${start}\n[… ${size - limit} bytes left out …]\n${end}`;
  return Buffer.byteLength(shorter) < size ? shorter : text;
}
