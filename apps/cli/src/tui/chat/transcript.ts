import { type Entry, messagesOf, promptText, type Session, sessionTitle, subagentOf } from "@baton/session-format";
import type { Place } from "@baton/session-service";
import { counted } from "../../ui/wording.ts";
import { hang, oneLine, shortPath } from "../layout.ts";
import { accent, bold, dim } from "../style.ts";
import type { Block, Frame } from "./block.ts";
import { CallView, shownText } from "./call-view.ts";
import { messageBlocks } from "./message-blocks.ts";

/** A block, and the entries that it draws. The last is the one that unfolds it. */
interface Drawn {
  block: Block;
  entries: Entry[];
}

/** A stretch of a stored session as the chat would draw it, under a heading that says which. */
export function* transcriptLines(session: Session, place: Place, frame: Frame): Generator<string> {
  const { id, cwd, origin, team } = session.header;
  const facts = [
    oneLine(id),
    oneLine(team?.author ?? ""),
    oneLine(origin?.source ?? ""),
    shortPath(cwd),
    place.isActiveBranch ? "" : "an earlier branch",
  ];
  yield* [bold(sessionTitle(session) ?? "(untitled)"), dim(facts.filter(Boolean).join(" · ")), ""];
  if (place.earlier > 0) yield* [dim(`… ${counted(place.earlier, "earlier message")}`), ""];
  yield* entryLines(session.entries(place.nodes), frame, place.focus?.id);
  if (place.later > 0) yield dim(`… ${counted(place.later, "later message")}`);
}

/** A prompt, and the entry in focus, stand under a line with their id. Both are unfolded. */
export function* entryLines(entries: Iterable<Entry>, frame: Frame, focus?: string): Generator<string> {
  let isMarked = false;
  for (const run of runsOf(entries)) {
    const [first] = run as [Entry];
    const isPrompt = promptText(first) !== undefined;
    const drawn = blocksOf(run);
    const subagent = subagentOf(first);
    // An entry that draws nothing, such as a label, still has its place marked.
    if (first.id === focus || isPrompt) yield ruleFor(first, first.id === focus);
    isMarked ||= first.id === focus;
    for (const { block, entries: own } of drawn) {
      const inFocus = own.find(({ id }) => id === focus);
      if (inFocus && !isMarked) yield ruleFor(inFocus, true);
      isMarked ||= inFocus !== undefined;
      const unfold = frame.unfold ?? `--at ${oneLine(own.at(-1)?.id ?? "")}`;
      const lines = block.lines({ ...frame, expanded: frame.expanded || isPrompt || inFocus !== undefined, unfold });
      if (lines.length > 0) yield* [...lines, ""];
    }
    if (!subagent) continue;
    const isOpen = frame.expanded || first.id === focus;
    const size = `${counted(subagent.entries.length, "entry", "entries")} (--at ${oneLine(first.id)})`;
    yield dim(`◆ Subagent ${oneLine(subagent.title ?? "")}${isOpen ? "" : ` … ${size}`}`);
    yield* isOpen ? hang("  ", [...entryLines(subagent.entries, { ...frame, width: frame.width - 2 })]) : [""];
  }
}

function ruleFor({ id, timestamp }: Entry, isFocus: boolean): string {
  const time = new Date(timestamp);
  const local = +time > 0 ? new Date(+time - time.getTimezoneOffset() * 60_000).toISOString() : "";
  const label = `${oneLine(id)}  ${local.slice(0, 16).replace("T", " ")}`.trim();
  return isFocus ? accent(bold(`── ▶ ${label}`)) : dim(`── ${label}`);
}

/** Each entry, with the tool results that follow it. */
function* runsOf(entries: Iterable<Entry>): Generator<Entry[]> {
  let reply: Entry[] = [];
  let between: Entry[][] = [];
  for (const entry of entries) {
    const role = entry.type === "message" ? entry.message.role : undefined;
    if (reply.length > 0 && role === "toolResult") reply.push(entry);
    else if (reply.length > 0 && !role) between.push([entry]);
    else {
      if (reply.length > 0) yield* [reply, ...between];
      [reply, between] = [role ? [entry] : [], []];
      if (!role) yield [entry];
    }
  }
  if (reply.length > 0) yield* [reply, ...between];
}

function blocksOf(run: Entry[]): Drawn[] {
  const drawn: Drawn[] = [];
  const calls = new Map<string, Drawn & { view: CallView }>();
  const addCall = (id: string, view: CallView, entry: Entry): void => {
    const call = { block: view.block, entries: [entry], view };
    calls.set(id, call);
    drawn.push(call);
  };
  for (const entry of run) {
    for (const message of messagesOf(entry)) {
      for (const block of messageBlocks(message)) drawn.push({ block, entries: [entry] });
      for (const part of message.role === "assistant" ? message.content : []) {
        if (part.type === "toolCall") addCall(part.id, new CallView(part, "interrupted"), entry);
      }
      if (message.role !== "toolResult") continue;
      const { toolCallId, toolName, content, isError = false } = message;
      if (!calls.has(toolCallId))
        addCall(toolCallId, new CallView({ name: toolName, arguments: {} }, "running"), entry);
      calls.get(toolCallId)?.view.finish(shownText(content), isError);
      calls.get(toolCallId)?.entries.push(entry);
    }
  }
  return drawn;
}
