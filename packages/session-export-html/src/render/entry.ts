import {
  counted,
  type Entry,
  type EntryOf,
  grouped,
  type Message,
  type MessageOf,
  recordedTime,
  type Subagent,
  subagentOf,
  type ToolCall,
  typedCommand,
} from "@baton/session-format";
import { callsOf, type Fact, factFinder, failuresIn } from "../model/facts.ts";
import { entryRows, type Row } from "../model/rows.ts";
import { renderBlock, renderContent } from "./content.ts";
import { fold, inGroups, type RenderContext } from "./context.ts";
import { renderEvent } from "./events.ts";
import { formatCost, formatTime, formatTokens } from "./format.ts";
import { aside, type Html, html, type Part } from "./html.ts";
import { renderPrompt } from "./prompt.ts";
import { plainText } from "./text-blocks.ts";
import { renderCall, renderExecution, renderTypedCommand } from "./tool-call.ts";
import type { ToolResult } from "./tool-views.ts";

/** A conversation to draw: the session's own, or a subagent's, whose entries have no anchors or labels. */
export interface Thread {
  fact(at: number): Fact;
  entry(at: number): Entry;
  spansDays?: boolean;
  anchor?(at: number): string;
  label?(at: number): string | undefined;
}

const MAX_SUBAGENT_DEPTH = 8;
const STOPS = new Map([
  ["error", "Error"],
  ["aborted", "Aborted"],
  ["length", "Cut off at the output limit"],
]);

export function renderEntry(thread: Thread, row: Row, previous: Row | undefined, context: RenderContext): Html {
  const entry = thread.entry(row.at);
  const message = entry.type === "message" ? entry.message : undefined;
  const anchor = thread.anchor?.(row.at);
  const article = (kind: string, content: Part): Html => {
    const link =
      anchor && html`<a class="permalink" href="#${anchor}" aria-label="Link to this entry" data-aside>#</a>`;
    return html`<article class="row ${kind}"${anchor && html` id="${anchor}"`}>${content}${link}</article>`;
  };
  const label = labelOf(thread, row.at);
  const byline = (role: string, note?: Part): Html =>
    html`<div class="byline">${aside("role", role)}${note}${label}${timeOf(entry, thread.spansDays ? "date" : "time", context)}</div>`;

  switch (message?.role) {
    case "user":
      return article("user", [
        byline(context.depth ? "Task" : "User"),
        renderContent(message.content, context, renderPrompt),
      ]);
    case "bashExecution":
    case "pythonExecution":
      return article("command", [byline("User", aside("model", "ran a command")), renderExecution(message, context)]);
    case "assistant": {
      const before = previous?.kind === "entry" && thread.fact(previous.at).kind;
      const goesOn = before === "reply" || before === "work";
      const heading = goesOn ? label : byline(context.depth ? "Subagent" : "Assistant", modelNote(message));
      return article(goesOn ? "assistant goes-on" : "assistant", [heading, renderReply(thread, row, message, context)]);
    }
    default: {
      const command = entry.type === "custom_message" && typedCommand(entry);
      if (command) {
        const record = (): Part => html`<div data-aside>${renderContent(entry.content, context, plainText)}</div>`;
        return article("command", [
          byline("User", aside("model", "typed a command")),
          renderTypedCommand(command, record, context),
        ]);
      }
      const subagent = (context.depth ?? 0) < MAX_SUBAGENT_DEPTH && subagentOf(entry);
      return article("event", [label, subagent ? renderSubagent(subagent, context) : renderEvent(entry, context)]);
    }
  }
}

function renderReply(thread: Thread, row: Row, message: MessageOf<"assistant">, context: RenderContext): Part {
  let calls = 0;
  const blocks = message.content.map((block): (() => Part) => {
    if (block.type !== "toolCall") return () => renderBlock(block, context);
    const position = calls++;
    return () => !context.wordsOnly && renderWork(thread, row, block, position, context);
  });
  const { stopReason = "", errorMessage } = message;
  const stop = STOPS.get(stopReason) ?? (errorMessage && "Error");
  const reason = errorMessage && plainText(errorMessage, context);
  const kind = stop === "Error" ? "error" : "warning";
  return [inGroups(blocks, context), stop && html`<div class="alert ${kind}">${aside("name", stop)}${reason}</div>`];
}

/** A call with its result, then the subagents that it started. */
function renderWork(thread: Thread, row: Row, call: ToolCall, position: number, context: RenderContext): Part {
  const id = thread.anchor && `${thread.anchor(row.at)}/${position}`;
  const { result: at, subagents = [], later, continues } = row.outcomes?.[position] ?? {};
  const messageAt = (own: number): Message => (thread.entry(own) as EntryOf<"message">).message;
  const result = at === undefined ? undefined : (messageAt(at) as ToolResult);
  const place = {
    id,
    marks: at !== undefined && marksOf(thread, at),
    later: later?.map(messageAt) as ToolResult[] | undefined,
    continues: continues && callsOf(messageAt(continues[0]) as MessageOf<"assistant">)[continues[1]],
  };
  return [
    renderCall(call, result, place, context),
    subagents.map((own) => renderSubagent(subagentOf(thread.entry(own)) as Subagent, context, marksOf(thread, own))),
  ];
}

function renderSubagent({ title, entries }: Subagent, outer: RenderContext, marks?: Part): Html {
  const context = { ...outer, depth: (outer.depth ?? 0) + 1 };
  const failures = failuresIn(entries);
  const summary = [
    aside("name", "Subagent"),
    html`<span class="preview">${title}</span>`,
    marks,
    aside("measure", counted(entries.length, "step")),
    failures > 0 && aside("status", `${grouped(failures)} failed`),
  ];
  const body = (): Part => {
    if (context.depth > MAX_SUBAGENT_DEPTH) return plainText(JSON.stringify(entries), context);
    const facts = entries.map(factFinder());
    const thread: Thread = { fact: (at) => facts[at] as Fact, entry: (at) => entries[at] as Entry };
    const rows = entryRows(facts, facts.keys()).filter((row) => thread.fact(row.at).kind !== "move");
    return inGroups(
      rows.map((row, at) => () => renderEntry(thread, row, rows[at - 1], context)),
      context,
    );
  };
  return fold({ kind: "subagent", summary, body }, context);
}

function labelOf(thread: Thread, at: number): Part {
  const label = thread.label?.(at);
  return label && html`<span class="label">${label}</span>`;
}

/** For an entry that is drawn inside another's row. */
function marksOf(thread: Thread, at: number): Part {
  return [thread.anchor && html`<span class="anchor" id="${thread.anchor(at)}"></span>`, labelOf(thread, at)];
}

function modelNote({ model, usage }: MessageOf<"assistant">): Part {
  const cost = usage?.cost && !usage.costUnknown ? `, ${formatCost(usage.cost.total)}` : "";
  const used = usage && `${formatTokens(usage.output)} tokens out${cost}`;
  return html`<span class="model" title="${used}" data-aside>${model}</span>`;
}

function timeOf(entry: Entry, style: "date" | "time", { timeZone, textOnly }: RenderContext): Part {
  const time = recordedTime(entry.timestamp);
  if (textOnly || Number.isNaN(time)) return false;
  return html`<time title="${formatTime(time, "full", timeZone)}" data-aside>${formatTime(time, style, timeZone)}</time>`;
}
