import { findSessions } from "@baton/session-service";
import { type KeyId, matchesKey } from "@earendil-works/pi-tui";
import { describeError } from "../../errors.ts";
import type { PickedSession } from "../../ui/ui.ts";
import { chooseTarget } from "../dialogs/choose-target.ts";
import { isCancel } from "../dialogs/pick-list.ts";
import type { Panel, Screen } from "../screen.ts";
import { type Message, renderPicker } from "./picker-view.ts";
import type { Change } from "./session-changes.ts";
import { NEW_SESSION, type PickerPlace, SessionList } from "./session-list.ts";

/** What the user asked for. Only the home screen gives `read`, `share` and `new`. */
export type Picked = (PickedSession & { action?: "read" | "share" }) | { action: "new"; typed: string[] };

const CHANGES = {
  "ctrl+r": "rename",
  "ctrl+f": "toggleStar",
  "ctrl+x": "toggleHidden",
  "ctrl+d": "remove",
} as const satisfies Partial<Record<KeyId, string>>;

/** "none" if no agent has a session anywhere, so that even Tab would show nothing. */
export async function pickSession(screen: Screen, place: PickerPlace): Promise<PickedSession | "none" | undefined> {
  const { host } = place;
  const any = await findSessions(host, { all: true, byFileTime: true, limit: 1 });
  if (any.rows.length === 0) {
    for (const problem of any.problems) host.notify({ kind: "problem", problem });
    return "none";
  }
  const list = new SessionList(place);
  try {
    return (await screen.ask<Picked>((done) => new SessionPicker(screen, list, done))) as PickedSession | undefined;
  } finally {
    list.stop();
  }
}

/** What each key does. */
export class SessionPicker implements Panel {
  message: Message | undefined;
  readonly #screen: Screen;
  readonly #list: SessionList;
  readonly #done: (picked?: Picked) => void;
  /** Keys that came before the search for what was typed ahead of them, or during a change. */
  #waiting: string[] = [];
  #isChanging = false;

  constructor(screen: Screen, list: SessionList, done: (picked?: Picked) => void) {
    this.#screen = screen;
    this.#list = list;
    this.#done = (picked) => {
      this.#waiting = [];
      list.onChange = () => {};
      done(picked);
    };
    list.onChange = () => {
      screen.update();
      if (this.#waiting.length > 0) queueMicrotask(() => this.#takeWaiting());
    };
  }

  render(width: number): string[] {
    return renderPicker(this.#list, { width, height: this.#screen.dialogHeight, message: this.message });
  }

  handleInput(data: string): void {
    if (isCancel(data)) this.#done();
    else {
      // Under a count the wait can be long, and a key is meant for the row that the user sees.
      const { status, row } = this.#list;
      if (row && status && "done" in status && this.#waiting.length === 0 && this.#actionOf(data))
        this.#list.keepSelection();
      this.#waiting.push(data);
      this.#takeWaiting();
    }
  }

  #takeWaiting(): void {
    while (this.#waiting.length > 0 && !this.#isChanging) {
      const act = this.#actionOf(this.#waiting[0] as string);
      if (act && this.#list.isSettling) return;
      const data = this.#waiting.shift() as string;
      this.message = undefined;
      if (act) act();
      else this.#navigate(data);
      this.#screen.update();
    }
  }

  /** For a key that acts on the selected row. */
  #actionOf(data: string): (() => void) | undefined {
    const { items, place } = this.#list;
    if (items.selected === NEW_SESSION) {
      if (matchesKey(data, "enter")) return () => this.#done({ action: "new", typed: [] });
      if (matchesKey(data, "ctrl+d")) return () => this.#done();
    }
    if (matchesKey(data, "enter")) return () => this.#pick();
    if (place.isHome && matchesKey(data, "ctrl+o")) return () => this.#pick({ action: "read" });
    if (place.isHome && matchesKey(data, "ctrl+s")) return () => this.#pick({ action: "share" });
    if (matchesKey(data, "ctrl+t")) return () => void this.#handOff();
    const change = Object.entries(CHANGES).find(([key]) => matchesKey(data, key as KeyId))?.[1];
    return (
      change && (() => void this.#change(async (...args) => (await import("./session-changes.ts"))[change](...args)))
    );
  }

  #navigate(data: string): void {
    const list = this.#list;
    const before = list.items.query;
    if (matchesKey(data, "tab")) list.switchScope();
    else if (matchesKey(data, "ctrl+l")) list.showNextMark();
    else list.handleInput(data);
    if (list.place.isHome && before === "" && /^[/!]$/.test(list.items.query)) {
      this.#done({ action: "new", typed: [data, ...this.#waiting] });
    }
  }

  #pick(more: { action?: "read" | "share"; handOffTo?: string } = {}): void {
    const { row } = this.#list;
    if (!row) return;
    this.#list.keepSelection();
    this.#done({ key: row.key, hit: this.#list.matchIn(row).hit, ...more });
  }

  #handOff(): Promise<void> {
    return this.#change(async (_, { place }, screen) => {
      const handOffTo = await chooseTarget(screen, place.host);
      if (handOffTo) this.#pick({ handOffTo });
      return undefined;
    });
  }

  async #change(change: Change): Promise<void> {
    const { row } = this.#list;
    if (!row) return;
    this.#list.keepSelection();
    this.#isChanging = true;
    try {
      const text = await change(row, this.#list, this.#screen);
      this.message = text ? { text } : undefined;
    } catch (error) {
      this.message = { text: describeError(error), isError: true };
    }
    this.#isChanging = false;
    this.#list.refresh();
  }
}
