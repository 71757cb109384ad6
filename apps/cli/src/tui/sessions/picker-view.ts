import type { FinderStatus } from "@baton/session-service";
import { truncateToWidth } from "@earendil-works/pi-tui";
import { describeError } from "../../errors.ts";
import { archivedMark } from "../../ui/session-rows.ts";
import { age, counted, grouped } from "../../ui/wording.ts";
import { clip, hints, oneLine, rule, shortPath, spread, wrap } from "../layout.ts";
import { bold, dim, plain, red, yellow } from "../style.ts";
import { previewLines } from "./preview-view.ts";
import { type Item, NEW_SESSION, type SessionList } from "./session-list.ts";

/** Under a chat, the picker leaves room for it. */
const DIALOG = { rows: 12, preview: 5 };
const DEEPEST_INDENT = 4;
/** From these widths on, a row has all its columns, and the home screen has its preview at the side. */
const WIDE = 90;
const SIDE_BY_SIDE = 150;

/** Shown in the place of the keys, until the next one is pressed. */
export interface Message {
  text: string;
  isError?: boolean;
}

export function renderPicker(list: SessionList, frame: { width: number; height: number; message?: Message }): string[] {
  const { width, height, message } = frame;
  const { isHome } = list.place;
  const heading = spread(titleOf(list), dim(oneLine(describeStatus(list.status))), width);
  const above = [...(isHome ? [] : [rule(width)]), heading, list.items.renderFilter(width)];
  // In a very small terminal the rows matter more than the last keys.
  const keys = hints(keysOf(list), width).slice(0, Math.max(1, Math.floor(height / 4)));
  const said = message && wrap(message.text, width, message.isError ? red : plain);
  const last = said ? filled(said, Math.max(said.length, keys.length)) : keys;
  const below = [rule(width), ...problemLines(list, width), ...last];
  const room = Math.max(1, height - above.length - below.length);
  return [...above, ...(isHome && width >= SIDE_BY_SIDE ? sideBySide : stacked)(list, width, room), ...below];
}

function stacked(list: SessionList, width: number, room: number): string[] {
  const { isHome } = list.place;
  const size = isHome ? Math.max(DIALOG.preview, Math.round(room * 0.37)) : DIALOG.preview;
  const preview = room > 2 * size ? [rule(width), ...filled(previewLines(list, width, size), size)] : [];
  const left = room - preview.length;
  return [
    ...rowLines(list, width, isHome ? left : Math.max(1, Math.min(DIALOG.rows, list.rowCount, left))),
    ...preview,
  ];
}

function sideBySide(list: SessionList, width: number, room: number): string[] {
  const left = Math.round(width * 0.58);
  const preview = previewLines(list, width - left - 3, room);
  return rowLines(list, left, room).map(
    (line, at) => `${truncateToWidth(line, left, "…", true)} ${dim("│")} ${preview[at] ?? ""}`,
  );
}

const filled = (lines: string[], length: number): string[] => Array.from({ length }, (_, at) => lines[at] ?? "");

function rowLines(list: SessionList, width: number, height: number): string[] {
  const empty = list.status ? "" : `No ${list.mark ? `${list.mark} ` : ""}sessions found`;
  return list.items.renderRows(width, height, (item) => columnsOf(list, item, width), empty);
}

function columnsOf(list: SessionList, item: Item, width: number): [string, string] {
  if (item === NEW_SESSION) return ["+ New session", "in Baton's own agent"];
  const { row, depth } = item;
  const marks = [
    depth > 0 && dim(`${"  ".repeat(Math.min(depth, DEEPEST_INDENT) - 1)}└ `),
    row.starred && yellow("★ "),
    list.isCurrent(row) && dim("(current) "),
    list.matchIn(row).missing.length > 0 && dim("(partial) "),
    (row.damage || row.problemCount > 0) && yellow("[damaged] "),
  ];
  const cell = (text: string, size: number): string => truncateToWidth(oneLine(text), size, "…", true);
  const isWide = width >= WIDE;
  const { isHome } = list.place;
  const facts = [
    list.everywhere && (isWide || isHome) && cell(row.project.replace(/^.*[/\\]/, ""), isWide ? 16 : 10),
    (isWide || isHome) && cell(row.source, 11),
    age(row.modified).padStart(4),
    (isWide || !isHome) && `${counted(row.messageCount, "msg").padStart(10)} ${cell(row.id.slice(0, 8), 8)}`,
  ];
  const title = oneLine(archivedMark(row) + (row.title || "(untitled)"));
  return [marks.filter(Boolean).join("") + title, facts.filter(Boolean).join(" ")];
}

function titleOf({ place, everywhere, mark, project }: SessionList): string {
  const only = mark ? yellow(` · ${mark}`) : "";
  if (!place.isHome) return bold(`${place.verb} a session: ${everywhere ? "all projects" : "this project"}`) + only;
  return `${bold("Baton")} · ${everywhere ? "all projects" : shortPath(project ?? place.cwd)}${only}`;
}

function keysOf({ place, everywhere, mark, row, items }: SessionList): string[] {
  const enter = items.selected === NEW_SESSION ? "start" : place.verb.toLowerCase();
  return [
    `Enter ${enter}`,
    place.isHome && "Ctrl+O read",
    "Ctrl+T hand off",
    place.isHome && "Ctrl+S share",
    "Ctrl+R rename",
    !place.isHome && "Ctrl+D delete",
    `Ctrl+F ${row?.starred ? "unstar" : "star"}`,
    `Ctrl+X ${mark === "hidden" ? "unhide" : "hide"}`,
    `Ctrl+L ${mark === "hidden" ? "all" : mark ? "hidden" : "starred"}`,
    `Tab ${everywhere ? "this project" : "all projects"}`,
    `Esc ${place.isHome ? "quit" : "cancel"}`,
  ].filter((key) => typeof key === "string");
}

function problemLines({ problems }: SessionList, width: number): string[] {
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  return problems
    .slice(0, 1)
    .map(({ place, cause }) => yellow(clip(oneLine(`Cannot read ${shortPath(place)}: ${cause}${more}`), width)));
}

function describeStatus(status: FinderStatus | undefined): string {
  if (!status || "error" in status) return status ? describeError(status.error) : "";
  const { doing, done, total } = status;
  if (done === undefined || total === undefined) return doing === "list" ? "Reading sessions" : "Searching";
  return `${doing === "list" ? "Reading" : "Searching"} ${grouped(done)} of ${grouped(total)}`;
}
