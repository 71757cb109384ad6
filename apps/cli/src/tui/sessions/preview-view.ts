import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { markedSnippet } from "../../ui/hit-rows.ts";
import { counted } from "../../ui/wording.ts";
import { clip, hang, oneLine, shortPath, spread, wrap } from "../layout.ts";
import { accent, dim, yellow } from "../style.ts";
import type { Said } from "./preview.ts";
import { NEW_SESSION, type SessionList } from "./session-list.ts";

const MATCH_LABEL = "Match: ";
const NEW_SESSION_HELP = [
  "Type a few letters to search all that was said and done here.",
  "Enter on a session goes back into it, in the agent that it belongs to.",
  "Enter here, / or ! starts a new session in Baton.",
];

/** At most `height` lines about the selected row: where it ran, the match, and what was said there or last. */
export function previewLines(list: SessionList, width: number, height: number): string[] {
  if (list.items.selected === NEW_SESSION) return NEW_SESSION_HELP.flatMap((line) => wrap(line, width, dim));
  const { row } = list;
  if (!row) return [];
  const { hit, missing } = list.matchIn(row);
  const facts = `${oneLine(row.source)} · ${counted(row.messageCount, "message")} · ${oneLine(row.id).slice(0, 8)}`;
  const lines = [dim(spread(shortPath(row.cwd || row.path), facts, width))];
  if (row.damage) return [...lines, ...wrap(row.damage, width, yellow)];
  if (row.problemCount > 0) lines.push(yellow(`${counted(row.problemCount, "problem")}; the rest is readable`));
  if (missing.length > 0) lines.push(yellow(clip(oneLine(`Partial match, without: ${missing.join(", ")}`), width)));
  if (hit) {
    const most = Math.max(1, Math.min(Math.floor(height / 2.5), 8));
    const inner = Math.max(1, width - MATCH_LABEL.length);
    // Breaking at words wastes the end of each line.
    const snippet = markedSnippet(hit, inner * most - (most - 1) * 10);
    lines.push(...hang(dim(MATCH_LABEL), wrapTextWithAnsi(snippet, inner).slice(0, most)));
  }
  return [...lines, ...fitted(list.previews.of(row, hit?.entryId), width, height - lines.length)];
}

/** The last of the messages that `height` lines can show. In a tall preview, each may take several. */
function fitted(messages: Said[], width: number, height: number): string[] {
  const each = Math.max(1, Math.floor(height / Math.min(messages.length, Math.max(4, height / 4))));
  const lines: string[] = [];
  for (const { text, isPrompt } of messages.toReversed()) {
    const most = Math.min(each, height - lines.length);
    if (most <= 0) break;
    const wrapped = wrap(text, width - 2);
    const kept = [...wrapped.slice(0, most - 1), clip(wrapped.slice(most - 1).join(" "), width - 2)].filter(Boolean);
    lines.unshift(...hang(isPrompt ? `${accent("❯")} ` : "  ", kept));
  }
  return lines;
}
