import {
  type Content,
  CUSTOM_TYPES,
  contentText,
  type Entry,
  type Message,
  type MessageOf,
  printable,
  subagentOf,
  type ToolCall,
  toolOutcome,
  withSubagents,
} from "@baton/session-format";

/** `reply` has words for the user; `work` is an assistant message with only thinking and calls. */
export type EntryKind = "prompt" | "reply" | "work" | "result" | "subagent" | "event" | "bookkeeping" | "move";

/** What it takes to place an entry on the page without reading it. */
export interface Fact {
  id: string;
  kind: EntryKind;
  /** Left out for a message. */
  type?: Entry["type"];
  /** The parent's position, or -1 for a root. Left out when the parent is the entry before. */
  parent?: number;
  /** A few words for the outline. */
  text?: string;
  /** Something went wrong; for a subagent, anywhere in its work. */
  failed?: true;
  /** On the results about one command that outlived its call, the same number. */
  process?: number;
  /** The calls it makes, and the call it answers. Call ids are numbered, which keeps the index small. */
  calls?: number[];
  answers?: number;
  /** The files that a result's call changed, or a subagent's work. */
  files?: string[];
}

const PREVIEW_LENGTH = 80;
const BOOKKEEPING_TYPES: ReadonlySet<string> = new Set([
  ...["label", "session_info", "usage", "model_usage", "title_change", "credential_pin", "session_init"],
]);

/** Returns a function that describes entries, with one numbering of call ids among them. */
export function factFinder(): (entry: Entry) => Fact {
  const numbers = new Map<string, number>();
  const numberOf = (callId: string): number => {
    if (!numbers.has(callId)) numbers.set(callId, numbers.size);
    return numbers.get(callId) as number;
  };
  const processOf = processFinder();
  return (entry) => {
    const fact: Fact = { id: entry.id, kind: "event" };
    if (entry.type === "message") {
      describeMessage(fact, entry.message, numberOf);
      const running = entry.message.role === "toolResult" && processOf(entry.message);
      if (running) fact.process = running;
      return fact;
    }
    fact.type = entry.type;
    const subagent = subagentOf(entry);
    if (subagent) {
      fact.kind = "subagent";
      if (subagent.toolCallId !== undefined) fact.answers = numberOf(subagent.toolCallId);
      if (failuresIn(subagent.entries) > 0) fact.failed = true;
    } else if (entry.type === "custom") fact.kind = entry.customType === CUSTOM_TYPES.move ? "move" : "bookkeeping";
    else if (BOOKKEEPING_TYPES.has(entry.type)) fact.kind = "bookkeeping";
    return fact;
  };
}

/** Numbers long-running commands from 1. An agent may use an id again, but only the starting tool gives one out. */
function processFinder(): (result: MessageOf<"toolResult">) => number | undefined {
  const started = new Map<string, { tool: string; number: number }>();
  let count = 0;
  return (result) => {
    const { process: id, state, exitCode } = toolOutcome(result);
    // A call that could not reach the command says nothing about how that went.
    if (id === undefined || (state !== "done" && exitCode === undefined)) return undefined;
    const tool = result.toolName;
    if ((started.get(id)?.tool ?? tool) === tool) started.set(id, { tool, number: ++count });
    return started.get(id)?.number;
  };
}

function describeMessage(fact: Fact, message: Message, numberOf: (callId: string) => number): void {
  if (hasFailed(message)) fact.failed = true;
  if (message.role === "user") {
    fact.kind = "prompt";
    fact.text = previewOf(message.content) || "(attachment)";
  } else if (message.role === "toolResult") {
    fact.kind = "result";
    fact.answers = numberOf(message.toolCallId);
  } else if (message.role === "system") fact.kind = "bookkeeping";
  else if (message.role === "assistant") {
    const speaks = message.content.some((block) => block.type === "text" && /\S/.test(block.text));
    fact.kind = speaks ? "reply" : "work";
    const calls = callsOf(message);
    if (calls.length > 0) fact.calls = calls.map((call) => numberOf(call.id));
  }
}

function hasFailed(message: Message): boolean {
  switch (message.role) {
    case "assistant":
      return message.stopReason === "error" || message.stopReason === "aborted";
    case "toolResult":
      return toolOutcome(message).state === "failed";
    case "bashExecution":
    case "pythonExecution":
      return message.cancelled === true || Boolean(message.exitCode);
    default:
      return false;
  }
}

/** How many steps of a subagent's work went wrong, those of its own subagents included. */
export function failuresIn(entries: Entry[]): number {
  return [...withSubagents(entries)].filter((entry) => entry.type === "message" && hasFailed(entry.message)).length;
}

export const callsOf = (message: MessageOf<"assistant">): ToolCall[] =>
  message.content.filter((block) => block.type === "toolCall");

/** The start of some content, on one line. */
export function previewOf(content: Content, length = PREVIEW_LENGTH): string {
  const text = contentText(content).trimStart();
  const line = printable(text.slice(0, length * 2)).replace(/\s+/g, " ");
  if (line.length <= length && text.length <= length * 2) return line.trim();
  return `${line.slice(0, length).replace(/[\ud800-\udbff ]$/, "")}…`;
}
