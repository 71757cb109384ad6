import {
  CUSTOM_TYPES,
  contentBlocks,
  contentText,
  contextMessages,
  contextNodes,
  type EntryNode,
  isJsonObject,
  type Message,
  type MessageOf,
  type ModelMessage,
  printable,
  requestHistory,
  type Session,
  type ToolCall,
  toModelMessage,
  toolOutcome,
} from "@baton/session-format";
import { actionsOf, type Shell } from "./actions.ts";
import { withoutReminders, workIn } from "./harness-text.ts";
import { contextText, isBrief } from "./own-text.ts";
import { type Action, type Input, textBlock } from "./parts.ts";

/** How the readers word a compaction whose summary only its own agent can read. */
const UNREADABLE_SUMMARY = /^[\w ]+ compacted the conversation here\. Its summary is /;

const STILL_RUNNING = "[Still running.]";

export interface ToolUse {
  call: ToolCall;
  actions: Action[];
  output: Input[];
  failed: boolean;
  exitCode?: number;
  /** Whether it only waited for more output of an earlier command. */
  isWaiting?: boolean;
}

/** The smallest piece of a history that can be left out: a message, or a reply with the results of its calls. */
export interface Step {
  kind: "prompt" | "summary" | "context" | "reply";
  content: Input[];
  uses: ToolUse[];
}

/** Whether it is a slash command, such as `/init`. */
export const isCommand = ({ kind, content }: Step): boolean =>
  kind === "prompt" && /^\/[\w:-]+(\s|$)/.test(contentText(content));

/** The model's context, one step at a time, without the source harness's instructions or an earlier brief. */
export function* contextSteps(session: Session, shell: Shell): Generator<Step> {
  let reply: MessageOf<"assistant"> | undefined;
  let followers: Message[] = [];
  let followsCommand = false;

  function* flush(): Generator<Step> {
    const results = followers.filter((message) => message.role === "toolResult");
    if (reply || results.length > 0) yield* replySteps(reply, results, shell);
    for (const message of followers) {
      const step = message.role === "toolResult" ? undefined : inputStep(message, followsCommand);
      if (!step) continue;
      followsCommand = isCommand(step);
      yield step;
    }
    reply = undefined;
    followers = [];
  }

  for (const { message } of contextMessages(session, readableContext(session))) {
    if (message.role === "assistant") {
      yield* flush();
      reply = message;
      followsCommand = false;
    } else {
      followers.push(message);
      // A message can come between a call and its result, so only a reply with calls has anything to wait for.
      if (!reply?.content.some((block) => block.type === "toolCall")) yield* flush();
    }
  }
  yield* flush();
}

/** The prompt that the branch began with, or a stand-in if it has none. */
export function openingPrompt(session: Session): Step {
  for (const entry of session.entries(session.path())) {
    const step = entry.type === "message" ? inputStep(entry.message, false) : undefined;
    if (step?.kind === "prompt") return step;
  }
  return { kind: "prompt", content: [textBlock("(This session has no prompt yet.)")], uses: [] };
}

/** A summary that the next model cannot read stands for nothing, so the turns behind it take its place. */
function readableContext(session: Session): EntryNode[] {
  const path = session.path();
  const isUnreadable = (node: EntryNode): boolean => {
    const entry = node.type === "compaction" && session.entry(node);
    return entry && entry.type === "compaction" && UNREADABLE_SUMMARY.test(entry.summary);
  };
  const unreadable = new Set(path.filter(isUnreadable));
  const readableAt = path.findLastIndex((node) => node.type === "compaction" && !unreadable.has(node));
  const start = readableAt === -1 ? [] : contextNodes(session, path[readableAt]?.id);
  // The message after such a compaction repeats the prompts before it.
  const repeats = (node: EntryNode, before?: EntryNode): boolean =>
    node.type === "custom_message" && before !== undefined && unreadable.has(before);
  return start.concat(
    path.slice(readableAt + 1).filter((node, at, all) => !unreadable.has(node) && !repeats(node, all[at - 1])),
  );
}

function* replySteps(
  reply: MessageOf<"assistant"> | undefined,
  results: MessageOf<"toolResult">[],
  shell: Shell,
): Generator<Step> {
  const opening: Message = { role: "user", content: "-" };
  const repaired = requestHistory([opening, ...(reply ? [reply] : []), ...results.map(plainResult)]).slice(1);
  const [first] = repaired;
  if (reply && first?.role === "assistant") {
    const calls = reply.content.filter((block) => block.type === "toolCall");
    const stored = new Map(results.map((result) => [result.toolCallId, result]));
    const uses = calls.flatMap((call, at): ToolUse[] => {
      const { content, isError } = repaired[at + 1] as Extract<ModelMessage, { role: "toolResult" }>;
      const result = stored.get(call.id);
      const actions = actionsOf(call, result, shell);
      const { exitCode, process } = result ? toolOutcome(result) : {};
      const isWaiting = process !== undefined && actions.length === 0 && !call.arguments.chars;
      const isIdle = isWaiting && contentText(content).trim() === STILL_RUNNING;
      return isIdle ? [] : [{ call, actions, output: content, failed: isError, exitCode, isWaiting }];
    });
    const content = first.content.filter((block) => block.type === "text");
    if (content.length + uses.length > 0) yield { kind: "reply", content, uses };
  }
  // Results whose call is lost.
  for (const message of repaired)
    if (message.role === "user") yield { kind: "context", content: inputs(message), uses: [] };
}

function plainResult(result: MessageOf<"toolResult">): Message {
  // The next agent cannot ask after a process by its id.
  const plain = (text: string): string =>
    toolOutcome(result).process ? text.replace(/^(?:Process|Script) running\b.*/, STILL_RUNNING) : text;
  const content = result.content.map((block) =>
    block.type === "text" ? textBlock(printable(plain(withoutReminders(block.text)))) : block,
  );
  return { ...result, content };
}

function inputStep(message: Message, followsCommand: boolean): Step | undefined {
  const sent = message.role === "developer" ? undefined : toModelMessage(message);
  if (sent?.role !== "user") return undefined;
  const content = inputs(sent);
  const text = contentText(content).trim();
  if (isBrief(text)) return undefined;
  if (message.role === "compactionSummary") return { kind: "summary", content, uses: [] };
  const isOwn = contextText(text) !== undefined;
  if (message.role === "user" && !isOwn) return { kind: "prompt", content, uses: [] };
  if (!isOwn && message.role !== "custom" && message.role !== "hookMessage")
    return { kind: "context", content, uses: [] };

  // An extension's message is part of the work if the user saw it, and a harness's if its reader says so.
  const isShown = "customType" in message && message.customType !== CUSTOM_TYPES.injected && message.display !== false;
  const isMarked = "details" in message && isJsonObject(message.details) && message.details.isWork === true;
  const work = (isShown || isMarked) && !isOwn ? withoutReminders(text) : workIn(text, followsCommand);
  const images = content.filter((block) => block.type === "image");
  if (!work) return undefined;
  const kind = isOwn && work.startsWith(SUMMARY_START) ? "summary" : "context";
  return { kind, content: [textBlock(work), ...images], uses: [] };
}

/** By this a summary is still known as one after a hand-off has made it plain context. */
const SUMMARY_START = contentText(toModelMessage({ role: "compactionSummary", summary: "" })?.content ?? "").trim();

const inputs = (message: Extract<ModelMessage, { role: "user" }>): Input[] => contentBlocks(message.content) as Input[];
