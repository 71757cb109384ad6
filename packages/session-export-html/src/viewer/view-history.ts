import { onParentMessage, tellParent } from "./parent.ts";
import type { Reader } from "./reader.ts";
import { currentView, isView, showView } from "./view.ts";

/** Browsers limit how often a page may write to its history. */
const SAVE_PAUSE = 200;

/**
 * Keeps the view in the tab's history, so that Back, Forward and a reload return to it. In a frame it also tells the
 * page around it, which can hand the view back when it loads the frame again.
 */
export class ViewHistory {
  readonly #reader: Reader;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Until the page has opened where it should, there is no view worth keeping. */
  #started = false;

  constructor(reader: Reader) {
    this.#reader = reader;
    // Offsets in a list that is drawn on demand mean nothing on the next visit.
    history.scrollRestoration = "manual";
  }

  /** `arrive` is called for each step in the history: with true if its view was known, and is now on the screen. */
  async start(arrive: (restored: boolean) => void): Promise<void> {
    const reader = this.#reader;
    const visit = (): void => {
      clearTimeout(this.#timer);
      const restored = isView(history.state);
      if (restored) showView(reader, history.state);
      arrive(restored);
    };
    await reader.data.complete;
    if (isView(history.state) || location.hash !== "") visit();
    this.#started = true;
    addEventListener("popstate", visit);
    addEventListener("beforeunload", () => this.save());
    onParentMessage("view", ({ view }) => {
      if (!isView(view)) return;
      showView(reader, view);
      if (view.atEnd) reader.window.goToEnd();
    });
    tellParent({ baton: "ready" });
  }

  saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_PAUSE);
  }

  save(): void {
    if (!this.#started) return;
    const view = currentView(this.#reader);
    history.replaceState(view, "");
    tellParent({ baton: "view", view });
  }

  /** Call before a jump, so that Back undoes it. */
  push(address = location.href): void {
    this.save();
    history.pushState(null, "", address);
    this.saveSoon();
  }
}
