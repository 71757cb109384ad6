import { contentText, type EntryNode, type Session, SessionFormatError, toolAction } from "@baton/session-format";
import type { Choice } from "../ui/ui.ts";

/** Enough to filter by, without holding a long session's text. */
const TEXT_LENGTH = 300;
/** Some agents store each of a reply's calls as an entry of its own. */
const REPLIES_SEARCHED = 50;
/** How writers usually start a message's line. */
const MESSAGE_START = /^\{[^{]*"message":\{"role":"(\w+)"(?:,"toolCallId":"([^"\\]*)","toolName":"([^"\\]*)")?/;
const MESSAGE_START_BYTES = 300;

/** A copy, since a slice would keep its whole text in memory. */
export function short(text: string): string {
  return Buffer.from(text.slice(0, TEXT_LENGTH).replace(/\s+/g, " ").trim()).toString();
}

interface Outline {
  /** A message's role, else the entry's type. */
  kind: string;
  /** False for bookkeeping, and for a reply with only thinking and calls. */
  shown: boolean;
  result?: { toolCallId: string; toolName: string };
}

const SHOWN = new Set(["user", "toolResult", "bashExecution", "compaction", "branch_summary"]);

/** What kind of row an entry makes. Its line is parsed only if it is spelled unusually. */
export function outlineOf(session: Session, node: EntryNode): Outline {
  if (node.type !== "message") return { kind: node.type, shown: SHOWN.has(node.type) };
  const { buffer, byteOffset, length } = session.line(node);
  const line = Buffer.from(buffer, byteOffset, length);
  const [, role, toolCallId, toolName] = MESSAGE_START.exec(line.toString("utf8", 0, MESSAGE_START_BYTES)) ?? [];
  if (role === "toolResult" && toolCallId && toolName)
    return { kind: role, shown: true, result: { toolCallId, toolName } };
  if (role === "user") return { kind: role, shown: true };
  if (role === "assistant" && (!line.includes('"text"') || startsText(line)))
    return { kind: role, shown: line.includes('"text"') };
  return parsedOutline(session, node);
}

/** Whether the line has a text block that starts with neither a space nor an escape, and so is not blank. */
function startsText(line: Buffer): boolean {
  const opening = '{"type":"text","text":"';
  const at = line.indexOf(opening);
  return at !== -1 && !' "\\'.includes(String.fromCharCode(line[at + opening.length] ?? 32));
}

function parsedOutline(session: Session, node: EntryNode): Outline {
  const entry = session.entry(node);
  if (entry.type !== "message") return { kind: entry.type, shown: false };
  const { message } = entry;
  const kind = message.role;
  if (kind === "toolResult")
    return { kind, shown: true, result: { toolCallId: message.toolCallId, toolName: message.toolName } };
  return { kind, shown: kind === "assistant" ? /\S/.test(contentText(message.content)) : SHOWN.has(kind) };
}

/** An entry in `/tree`. It is read when its label is first needed, so a long session's list opens without parsing it. */
export class TreeRow implements Choice<string> {
  readonly value: string;
  readonly outline: Outline;
  detail: string;
  tag: string | undefined;
  indent = "";
  readonly #session: Session;
  readonly #node: EntryNode;
  /** The nearest reply above it on its branch. */
  readonly #reply: TreeRow | undefined;
  #label: string | undefined;
  /** What each of a reply's calls does, by id. Known once the label is. */
  #calls: Map<string, string> | undefined;

  constructor(session: Session, node: EntryNode, parent: TreeRow | undefined) {
    this.value = node.id;
    this.detail = node.id;
    this.outline = outlineOf(session, node);
    this.#session = session;
    this.#node = node;
    this.#reply = parent && (parent.outline.kind === "assistant" ? parent : parent.#reply);
  }

  get label(): string {
    return this.read();
  }

  read(): string {
    try {
      this.#label ??= short(this.#describe());
    } catch (error) {
      if (!(error instanceof SessionFormatError)) throw error;
      this.#label = "(damaged)";
    }
    return this.#label;
  }

  #describe(): string {
    const { result } = this.outline;
    if (result) return `${result.toolName}: ${this.#callAbove(result.toolCallId)}`;
    const entry = this.#session.entry(this.#node);
    if (entry.type === "compaction") return "(compaction)";
    if (entry.type === "branch_summary") return `(branch summary) ${entry.summary}`;
    if (entry.type !== "message") return entry.type;
    const { message } = entry;
    if (message.role === "user") return `you: ${contentText(message.content)}`;
    if (message.role === "bashExecution") return `!${message.command}`;
    if (message.role !== "assistant") return entry.type;
    for (const block of message.content) {
      if (block.type !== "toolCall") continue;
      const action = toolAction(block);
      this.#calls ??= new Map();
      this.#calls.set(block.id, short(action.kind === "shell" ? action.command : "path" in action ? action.path : ""));
    }
    return `agent: ${contentText(message.content).trim()}`;
  }

  #callAbove(id: string): string {
    for (let reply = this.#reply, left = REPLIES_SEARCHED; reply && left > 0; reply = reply.#reply, left--) {
      reply.read();
      const call = reply.#calls?.get(id);
      if (call !== undefined) return call;
    }
    return "";
  }
}
