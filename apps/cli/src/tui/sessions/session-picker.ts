import { basename } from "node:path";
import type { CatalogRow } from "@baton/session-catalog";
import {
  deleteSession,
  type FinderStatus,
  findSessions,
  forgetSession,
  markSession,
  SessionFinder,
} from "@baton/session-service";
import { codeOf, type SessionLog, samePath } from "@baton/session-store";
import { matchesKey, truncateToWidth } from "@earendil-works/pi-tui";
import { CliError, describeError } from "../../errors.ts";
import type { Host } from "../../host.ts";
import { markedSnippet } from "../../ui/hit-rows.ts";
import { archivedMark } from "../../ui/session-rows.ts";
import type { PickedSession } from "../../ui/ui.ts";
import { age, counted, grouped } from "../../ui/wording.ts";
import { isCancel, PickList } from "../dialogs/pick-list.ts";
import { askText, confirm } from "../dialogs/question.ts";
import { hints, oneLine, rule, shortPath, spread, wrap } from "../layout.ts";
import type { Panel, Screen } from "../screen.ts";
import { bold, dim, red, yellow } from "../style.ts";
import { Previews } from "./preview.ts";

const MAX_ROWS = 12;
const PREVIEW_LINES = 5;
const DEEPEST_INDENT = 4;
const WIDE = 90;

type Placed = ReturnType<SessionFinder["matches"]>[number];

export interface PickerPlace {
  host: Host;
  cwd: string;
  /** What will be done with the session, such as "Resume". */
  verb: string;
  /** The session that is open, if one is. */
  current: SessionLog | undefined;
}

/** "none" if no agent has a session anywhere, so that even Tab would show nothing. */
export async function pickSession(screen: Screen, place: PickerPlace): Promise<PickedSession | "none" | undefined> {
  const { host } = place;
  const any = await findSessions(host, { all: true, byFileTime: true, limit: 1 });
  if (any.rows.length === 0) {
    for (const problem of any.problems) host.notify({ kind: "problem", problem });
    return "none";
  }
  let picker: SessionPicker | undefined;
  try {
    return await screen.ask<PickedSession>((done) => (picker = new SessionPicker(screen, place, done)));
  } finally {
    picker?.stop();
  }
}

function describeStatus(status: FinderStatus | undefined): string {
  if (!status || "error" in status) return status ? describeError(status.error) : "";
  const { doing, done, total } = status;
  if (done === undefined || total === undefined) return doing === "list" ? "Reading sessions" : "Searching";
  return `${doing === "list" ? "Reading" : "Searching"} ${grouped(done)} of ${grouped(total)}`;
}

class SessionPicker implements Panel {
  readonly #screen: Screen;
  readonly #place: PickerPlace;
  readonly #done: (picked?: PickedSession) => void;
  readonly #previews: Previews;
  readonly #list: PickList<Placed> = new PickList(() => {
    this.#finder.setQuery(this.#list.query);
    this.#chosenPath = undefined;
    this.#refresh();
  });
  #finder: SessionFinder;
  #everywhere = false;
  /** Where the user has put the selection. Rows that arrive later must not move it. */
  #chosenPath: string | undefined;
  #failure = "";

  constructor(screen: Screen, place: PickerPlace, done: (picked?: PickedSession) => void) {
    this.#screen = screen;
    this.#place = place;
    this.#done = done;
    this.#previews = new Previews(place.host, () => screen.update());
    this.#finder = this.#find();
  }

  stop(): void {
    this.#finder.stop();
    this.#previews.stop();
  }

  handleInput(data: string): void {
    this.#failure = "";
    const row = this.#list.selected?.row;
    if (isCancel(data)) this.#done();
    else if (matchesKey(data, "ctrl+t")) row && this.#done({ key: row.key, handOff: true });
    else if (matchesKey(data, "enter")) row && this.#done({ key: row.key, hit: this.#finder.matchIn(row).hit });
    else if (matchesKey(data, "tab")) this.#switchScope();
    else if (matchesKey(data, "ctrl+r")) void this.#change(row, (own) => this.#rename(own));
    else if (matchesKey(data, "ctrl+d")) void this.#change(row, (own) => this.#delete(own));
    else {
      const { query } = this.#list;
      this.#list.handleInput(data);
      if (query === this.#list.query) this.#chosenPath = this.#list.selected?.row.path;
    }
  }

  render(width: number): string[] {
    const { rowCount, problems } = this.#finder;
    const status = describeStatus(this.#finder.status);
    const title = `${this.#place.verb} a session: ${this.#everywhere ? "all projects" : "this project"}`;
    const tab = `Tab ${this.#everywhere ? "this project" : "all projects"}`;
    const keys = [
      `Enter ${this.#place.verb.toLowerCase()}`,
      tab,
      "Ctrl+T hand off",
      "Ctrl+R rename",
      "Ctrl+D delete",
      "Esc cancel",
    ];
    const above = [rule(width), spread(bold(title), dim(oneLine(status)), width), this.#list.renderFilter(width)];
    const unread = problems.slice(0, 1).map(({ place, cause }) => {
      const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
      return yellow(truncateToWidth(oneLine(`Cannot read ${shortPath(place)}: ${cause}${more}`), width));
    });
    const below = [rule(width), ...unread, ...(this.#failure ? wrap(this.#failure, width, red) : hints(keys, width))];
    const room = this.#screen.dialogHeight - above.length - below.length;
    const preview = room > 2 * PREVIEW_LINES ? [rule(width), ...this.#preview(width)] : [];
    const height = Math.max(1, Math.min(MAX_ROWS, rowCount, room - preview.length));
    const empty = status ? "" : "No sessions found";
    const rows = this.#list.renderRows(width, height, (placed) => this.#columns(placed, width), empty);
    return [...above, ...rows, ...preview, ...below];
  }

  #columns({ row, depth }: Placed, width: number): [string, string] {
    const branch = depth > 0 ? dim(`${"  ".repeat(Math.min(depth, DEEPEST_INDENT) - 1)}└ `) : "";
    const damaged = row.damage || row.problemCount > 0 ? yellow("[damaged] ") : "";
    const partial = this.#finder.matchIn(row).missing.length > 0 ? dim("(partial) ") : "";
    const current = this.#isCurrent(row) ? dim("(current) ") : "";
    const cell = (text: string, size: number): string => truncateToWidth(oneLine(text), size, "…", true);
    const facts = [
      ...(this.#everywhere && width >= WIDE ? [cell(basename(row.cwd), 16)] : []),
      ...(width >= WIDE ? [cell(row.source, 11)] : []),
      age(row.modified).padStart(4),
      counted(row.messageCount, "msg").padStart(10),
      cell(row.id.slice(0, 8), 8),
    ];
    const title = oneLine(archivedMark(row) + (row.title || "(untitled)"));
    return [`${branch}${current}${partial}${damaged}${title}`, facts.join(" ")];
  }

  #preview(width: number): string[] {
    const row = this.#list.selected?.row;
    const lines: string[] = [];
    if (row) {
      const { hit, missing } = this.#finder.matchIn(row);
      lines.push(dim(spread(shortPath(row.cwd || row.path), row.source, width)));
      if (row.damage) lines.push(...wrap(row.damage, width, yellow));
      else if (row.problemCount > 0)
        lines.push(yellow(`${counted(row.problemCount, "problem")}; the rest is readable`));
      if (missing.length > 0) lines.push(yellow(oneLine(`Partial match, without: ${missing.join(", ")}`)));
      if (hit) lines.push(`${dim("Match:")} ${markedSnippet(hit)}`);
      const room = PREVIEW_LINES - lines.length;
      if (!row.damage) lines.push(...this.#previews.of(row, hit?.entryId).slice(-room));
    }
    return Array.from({ length: PREVIEW_LINES }, (_, index) => lines[index] ?? "");
  }

  #find(): SessionFinder {
    const { host, cwd } = this.#place;
    const finder = new SessionFinder(host, { cwd, all: this.#everywhere }, () => this.#refresh());
    finder.setQuery(this.#list.query);
    return finder;
  }

  #switchScope(): void {
    this.#finder.stop();
    this.#everywhere = !this.#everywhere;
    this.#finder = this.#find();
    this.#refresh();
  }

  /** Until the user chooses, the selection is on the best match, or else the newest session that is not open. */
  #refresh(): void {
    const matches = this.#finder.matches();
    let best = matches.find(({ row }) => row.path === this.#chosenPath);
    if (!best && !this.#list.query) {
      for (const placed of matches) {
        if ((!best || placed.row.modified > best.row.modified) && !this.#isCurrent(placed.row)) best = placed;
      }
    }
    this.#list.setItems(matches, (placed) => placed === best);
    this.#screen.update();
  }

  #isCurrent({ id, path }: CatalogRow): boolean {
    const { current } = this.#place;
    return id === current?.session.header.id && current.file !== undefined && samePath(path, current.file);
  }

  async #change(row: CatalogRow | undefined, change: (row: CatalogRow) => Promise<void>): Promise<void> {
    if (!row) return;
    this.#chosenPath = row.path;
    try {
      if (row.source !== "baton") throw new CliError(`This is a ${row.source} session. Baton changes only its own.`);
      await change(row);
    } catch (error) {
      this.#failure = describeError(error);
    }
    this.#refresh();
  }

  async #rename(row: CatalogRow): Promise<void> {
    const name = await askText(this.#screen, `New name for “${row.title || row.id}”:`);
    if (!name) return;
    await markSession(this.#place.host, row.key, { name });
    row.title = name;
  }

  async #delete(row: CatalogRow): Promise<void> {
    if (this.#isCurrent(row)) throw new CliError("This session is open. Switch to another one first.");
    const what = `“${row.title || "(untitled)"}” (${row.id.slice(0, 8)}, ${counted(row.messageCount, "message")})`;
    const { host } = this.#place;
    const isArchived = row.archived !== undefined;
    const question = isArchived ? `Remove ${what} from the archive for good?` : `Move ${what} to the archive?`;
    if (!(await confirm(this.#screen, `${question} [y/N]`))) return;
    await (isArchived ? forgetSession : deleteSession)(host, row.key).catch((error) => {
      // It is gone, but for the places that the error names.
      if (codeOf(error) !== "incomplete") throw error;
      this.#failure = describeError(error);
    });
    this.#finder.forget(row);
  }
}
