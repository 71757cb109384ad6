import {
  contentText,
  type Entry,
  type EntryNode,
  type MessageOf,
  promptText,
  type Session,
  sessionLabels,
  toolAction,
} from "@baton/session-format";
import type { App } from "../app.ts";
import type { Choice } from "../ui/ui.ts";
import { age, unbroken } from "../ui/wording.ts";
import type { Reading } from "./read-in-slices.ts";

/** Enough to filter by, without holding a long session's text. */
const TEXT_LENGTH = 300;
const DEEPEST_INDENT = 24;

/** Tool output is most of a session, and a row needs only what stands before it on the line. */
const RESULT_START = /^[^{]*\{[^{]*"message":\{"role":"toolResult","toolCallId":"([^"\\]*)","toolName":"([^"\\]*)"/;
const RESULT_START_BYTES = 400;

/** A copy, since a slice would keep its whole text in memory. */
const short = (text: string): string => Buffer.from(text.slice(0, TEXT_LENGTH).replace(/\s+/g, " ").trim()).toString();

/** Refuses up front while the agent works, rather than after the user has chosen. */
export function assertIdle({ runtime }: App, action: string): void {
  if (runtime.session.isStreaming) {
    throw Object.assign(new Error(`Cannot ${action} while the agent is streaming`), { code: "streaming" });
  }
}

/** The prompts of the active branch, oldest first. */
export function* promptChoices(session: Session): Reading<Choice<string>[]> {
  const labels = sessionLabels(session);
  const choices: Choice<string>[] = [];
  for (const node of session.path()) {
    yield;
    if (node.type !== "message" || toolResultAt(session, node)) continue;
    const entry = session.entry(node);
    const text = promptText(entry);
    if (text === undefined) continue;
    choices.push({ label: short(text), value: entry.id, tag: labels.get(entry.id), detail: age(entry.timestamp) });
  }
  return choices;
}

/** What was said and done on every branch, each under what it follows. `current` is where the active branch ends. */
export function* treeChoices(session: Session): Reading<{ choices: Choice<string>[]; current: string | undefined }> {
  const labels = sessionLabels(session);
  const children = new Map<string | null, EntryNode[]>();
  for (const node of session.nodes) append(children, node.parentId, node);

  const shown = new Map<string | null, Choice<string>[]>();
  const calls = new Map<string, string>();
  let current: string | undefined;
  const pending = (children.get(null) ?? []).map((node) => ({ node, under: null as string | null })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield;
    const { node } = next;
    const tag = labels.get(node.id);
    const result = toolResultAt(session, node);
    const text = result ? describeResult(result, calls) : (describe(session.entry(node), calls) ?? (tag && node.type));
    if (text) append(shown, next.under, { label: short(text), value: node.id, tag, detail: node.id });
    const under = text ? node.id : next.under;
    if (node.id === session.leafId) current = under ?? undefined;
    for (const child of children.get(node.id)?.toReversed() ?? []) pending.push({ node: child, under });
  }
  const choices = withIndents(shown).map((one) => (one.value === current ? { ...one, detail: "current" } : one));
  return { choices, current };
}

export function choiceLines(choices: Choice<string>[], current?: string): string {
  const line = ({ value, indent = "", tag, label }: Choice<string>): string =>
    `${value}  ${indent}${tag ? `[${tag}] ` : ""}${label}${value === current ? "  (current)" : ""}`;
  return choices.map(line).map(unbroken).join("\n");
}

/** Only a parting of ways indents, so a long conversation stays at the left edge. */
function withIndents(shown: Map<string | null, Choice<string>[]>): Choice<string>[] {
  const ordered: Choice<string>[] = [];
  const pending: { choice: Choice<string>; below: string }[] = [];
  const queue = (id: string | null, indent: string): void => {
    const siblings = shown.get(id) ?? [];
    for (const [index, choice] of siblings.toReversed().entries()) {
      const [own, below] = siblings.length === 1 ? ["", ""] : index === 0 ? ["└ ", "  "] : ["├ ", "│ "];
      pending.push({ choice: { ...choice, indent: indent + own }, below: (indent + below).slice(-DEEPEST_INDENT) });
    }
  };
  queue(null, "");
  for (let next = pending.pop(); next; next = pending.pop()) {
    ordered.push(next.choice);
    queue(next.choice.value, next.below);
  }
  return ordered;
}

/** Undefined for bookkeeping. `calls` remembers what each tool call did, for its result's row. */
function describe(entry: Entry, calls: Map<string, string>): string | undefined {
  if (entry.type === "compaction") return "(compaction)";
  if (entry.type === "branch_summary") return `(branch summary) ${entry.summary}`;
  if (entry.type !== "message") return undefined;
  const { message } = entry;
  if (message.role === "user") return `you: ${contentText(message.content)}`;
  if (message.role === "bashExecution") return `!${message.command}`;
  if (message.role === "toolResult") return describeResult(message, calls);
  if (message.role !== "assistant") return undefined;
  for (const block of message.content) {
    if (block.type !== "toolCall") continue;
    const action = toolAction(block);
    calls.set(block.id, short(action.kind === "shell" ? action.command : "path" in action ? action.path : ""));
  }
  const text = contentText(message.content).trim();
  return text ? `agent: ${text}` : undefined;
}

type Result = Pick<MessageOf<"toolResult">, "toolCallId" | "toolName">;

function describeResult({ toolName, toolCallId }: Result, calls: Map<string, string>): string {
  return `${toolName}: ${calls.get(toolCallId) ?? ""}`;
}

/** From the first bytes of its line. Undefined for other entries, and for a result that is spelled unusually. */
function toolResultAt(session: Session, node: EntryNode): Result | undefined {
  const start = Buffer.from(session.line(node).subarray(0, RESULT_START_BYTES)).toString();
  const [, toolCallId, toolName] = (node.type === "message" && RESULT_START.exec(start)) || [];
  return toolCallId && toolName ? { toolCallId, toolName } : undefined;
}

function append<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
