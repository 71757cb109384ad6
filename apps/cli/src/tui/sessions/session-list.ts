import type { CatalogRow, Hit } from "@baton/session-catalog";
import { type FinderStatus, SessionFinder } from "@baton/session-service";
import { type SessionLog, samePath } from "@baton/session-store";
import type { Host } from "../../host.ts";
import { PickList } from "../dialogs/pick-list.ts";
import { Previews } from "./preview.ts";

export const NEW_SESSION = "new session";
export type Item = ReturnType<SessionFinder["matches"]>[number] | typeof NEW_SESSION;

const MARKS = [undefined, "starred", "hidden"] as const;

export interface PickerPlace {
  host: Host;
  cwd: string;
  /** What will be done with the session, such as "Resume". */
  verb: string;
  /** The session that is open, if one is. */
  current?: SessionLog;
  /** The home screen fills the terminal, starts with a row for a new session, and can read and share. */
  isHome?: boolean;
}

/** What a picker shows and where the user is in it. It outlasts a screen, so that they can come back to their place. */
export class SessionList {
  readonly place: PickerPlace;
  readonly previews: Previews;
  readonly items: PickList<Item> = new PickList(
    () => {
      this.#finder.setQuery(this.items.query);
      this.#chosen = undefined;
      this.refresh();
    },
    { placeholder: "Type to search", isCounted: (item) => item !== NEW_SESSION },
  );
  /** Whether it shows every project. */
  everywhere = false;
  /** Set while it shows only the sessions with this mark. */
  mark: (typeof MARKS)[number];
  /** What the project is called, once a row has said so. */
  project: string | undefined;
  onChange: () => void = () => {};
  #finder: SessionFinder;
  /** The path of the session where the user has put the selection. Rows that arrive later must not move it. */
  #chosen: string | undefined;

  constructor(place: PickerPlace) {
    this.place = place;
    this.previews = new Previews(place.host, () => this.onChange());
    this.#finder = this.#find();
    this.refresh();
  }

  get row(): CatalogRow | undefined {
    const item = this.items.selected;
    return item === NEW_SESSION ? undefined : item?.row;
  }

  get status(): FinderStatus | undefined {
    return this.#finder.status;
  }

  get problems(): SessionFinder["problems"] {
    return this.#finder.problems;
  }

  get rowCount(): number {
    return this.#finder.rowCount;
  }

  /** Whether the selection may still move by itself, to the first row or to the best match of what was typed. */
  get isSettling(): boolean {
    const { status, items } = this;
    if (!status || "error" in status || items.selected === NEW_SESSION) return false;
    return !this.row || (this.#chosen === undefined && items.query !== "");
  }

  matchIn(row: CatalogRow): { hit?: Hit; missing: string[] } {
    return this.#finder.matchIn(row);
  }

  isCurrent({ id, path }: CatalogRow): boolean {
    const { current } = this.place;
    return id === current?.session.header.id && current.file !== undefined && samePath(path, current.file);
  }

  /** A key that moves the selection or edits the query. */
  handleInput(data: string): void {
    const { query, selected } = this.items;
    this.items.handleInput(data);
    if (query === this.items.query && selected !== this.items.selected) this.keepSelection();
  }

  keepSelection(): void {
    this.#chosen = this.row?.path ?? (this.items.selected && NEW_SESSION);
  }

  switchScope(): void {
    this.everywhere = !this.everywhere;
    this.#findAgain();
  }

  showNextMark(): void {
    this.mark = MARKS[(MARKS.indexOf(this.mark) + 1) % MARKS.length];
    this.#findAgain();
  }

  /** Takes a row out. The selection goes to the one that takes its place. */
  drop(row: CatalogRow): void {
    const { neighbour } = this.items;
    this.#chosen = neighbour === NEW_SESSION ? neighbour : neighbour?.row.path;
    this.#finder.forget(row);
    this.refresh();
  }

  /** Until the user chooses, the selection is on the first row, or else the newest session that is not open. */
  refresh(): void {
    const matches = this.#finder.matches();
    if (!this.everywhere) this.project ??= matches[0]?.row.project;
    const isFiltered = this.items.query !== "";
    const offersNew = this.place.isHome && !isFiltered && !this.mark;
    let best = matches.find(({ row }) => row.path === this.#chosen);
    if (!best && !isFiltered && !offersNew) {
      for (const placed of matches) {
        if ((!best || placed.row.modified > best.row.modified) && !this.isCurrent(placed.row)) best = placed;
      }
    }
    this.items.setItems(offersNew ? [NEW_SESSION, ...matches] : matches, (item) => item === best);
    this.onChange();
  }

  /** Goes on after `stop`, with what has changed meanwhile. The old rows stay until the new ones are there. */
  reload(): void {
    this.#finder.restart();
  }

  stop(): void {
    this.#finder.stop();
    this.previews.stop();
  }

  #find(): SessionFinder {
    const { host, cwd } = this.place;
    const filters = { cwd, all: this.everywhere, ...(this.mark && { [this.mark]: true }) };
    const finder = new SessionFinder(host, filters, () => this.refresh());
    finder.setQuery(this.items.query);
    return finder;
  }

  #findAgain(): void {
    this.#finder.stop();
    this.#finder = this.#find();
    this.refresh();
  }
}
