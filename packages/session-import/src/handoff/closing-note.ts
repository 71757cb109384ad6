import { printable, type Todo, textTokens } from "@baton/session-format";
import { platform } from "@baton/session-store";
import { textBlock } from "../bodies.ts";
import { describeOmitted, type Omitted } from "./omitted.ts";
import { withoutOwnTags } from "./own-text.ts";
import type { Part } from "./writer.ts";

export interface WorkState {
  /** The most recently changed is last. */
  changedFiles: string[];
  plan: Todo[];
  /** Whether the last turn stopped before its answer, as it does when the quota runs out. */
  isUnfinished?: boolean;
}

export interface Provenance {
  agent: string;
  id: string;
  /** The arguments with which `baton show` reads the source; none if it is not stored. */
  show: string[];
  /** The source's folder, if the new session has another. */
  formerCwd?: string;
}

const FILES = "Files changed so far:";
const PLAN = "The open plan:";
const BOXES = { pending: "[ ]", in_progress: "[>]", completed: "[x]" } as const;
const LONGEST_ITEM = 400;

/** Tells the next model where the work came from and where it stands. Each list takes at most `listTokens`. */
export function closingNote(from: Provenance, state: WorkState, omitted: Omitted, listTokens: number): Part {
  const loss = describeOmitted(omitted);
  const open = state.plan.filter(({ status }) => status !== "completed");
  const items = (todos: Todo[]): string[] => todos.map(({ status, content }) => `${BOXES[status]} ${content}`);
  const wholePlanFits = textTokens(items(state.plan).join("\n- ")) + 2 * state.plan.length <= listTokens;
  const showAdvice = ` To read the original, run: baton show ${from.show.map(platform.shellWord).join(" ")}`;
  const paragraphs = [
    `Baton moved this conversation here from ${from.agent}; its tool calls are shown as yours. Carry on with the same work from the user's next message. Read a file again before you edit it.`,
    state.isUnfinished && "The last turn was cut off before it was done.",
    from.formerCwd &&
      `The work was done in ${oneLine(from.formerCwd)}, which is not here. Look for its files in the current folder.`,
    `${loss ? `To fit: ${loss}.` : "Nothing was cut to fit."}${from.show.length > 0 ? showAdvice : ""}`,
    list(FILES, state.changedFiles.toReversed(), listTokens),
    open.length > 0 && list(PLAN, items(wholePlanFits ? state.plan : open), listTokens),
  ];
  const start = `<baton-handoff from="${attribute(from.agent)}" session="${attribute(from.id)}">`;
  const text = `${start}\n${withoutOwnTags(paragraphs.filter(Boolean).join("\n\n"))}\n</baton-handoff>`;
  return { kind: "context", content: [textBlock(text)] };
}

/** The lists of an earlier note, which may be all that is left of the calls behind them. */
export function stateInNote(note: string): WorkState {
  const itemsUnder = (heading: string): string[] => {
    const paragraph = note.split("\n\n").find((one) => one.startsWith(`${heading}\n`)) ?? "";
    return paragraph.split("\n").flatMap((line) => (line.startsWith("- ") ? [line.slice(2)] : []));
  };
  const statuses = Object.keys(BOXES) as Todo["status"][];
  const plan = itemsUnder(PLAN).map((item) => ({
    content: item.slice(4),
    status: statuses.find((status) => item.startsWith(BOXES[status])) ?? "pending",
  }));
  return { changedFiles: itemsUnder(FILES).reverse(), plan };
}

function list(heading: string, items: string[], tokens: number): string | undefined {
  const lines = [heading];
  let left = tokens;
  for (const [at, item] of items.entries()) {
    const line = `- ${oneLine(item)}`;
    left -= textTokens(`${line}\n`);
    if (left < 0) return [...lines, `(and ${items.length - at} more)`].join("\n");
    lines.push(line);
  }
  return items.length > 0 ? lines.join("\n") : undefined;
}

const oneLine = (text: string): string => printable(text.slice(0, LONGEST_ITEM)).replace(/\s*\n\s*/g, " ");
const attribute = (value: string): string => value.replace(/["<>\s]/g, "_").slice(0, 100);
