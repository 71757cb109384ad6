import { branchRows, entriesOf, type Filter, isShown, type Row } from "../model/rows.ts";
import { Transcript } from "../model/transcript.ts";
import type { RenderContext } from "../render/context.ts";
import { renderHeader } from "../render/header.ts";
import { html } from "../render/html.ts";
import { renderRow } from "../render/row.ts";
import { byId, contentTop, scrollToElement } from "./dom.ts";
import { defer, draw, open } from "./folds.ts";
import type { PageData } from "./page-data.ts";
import { RowWindow } from "./row-window.ts";

export interface ViewState {
  /** The last entry of the branch on show. */
  tip: number;
  filter: Filter;
  expanded: boolean;
}

/** The reading column: which branch it shows, through which filter, and where the reader is in it. */
export class Reader {
  readonly data: PageData;
  readonly transcript: Transcript;
  readonly window = new RowWindow(byId("rows"));
  state: ViewState = { tip: Number.NaN, filter: "all", expanded: false };
  path: number[] = [];
  /** The rows of the branch, and those of them that pass the filter. */
  rows: Row[] = [];
  shown: Row[] = [];
  onChange = (): void => {};
  onDraw = (_row: HTMLElement): void => {};
  /** Each entry's place on the branch, or -1. */
  #steps = new Int32Array();

  constructor(data: PageData) {
    this.data = data;
    this.transcript = new Transcript(data.overview, data.facts, (at) => data.entry(at));
  }

  context(filter = this.state.filter): RenderContext {
    return { cwd: this.data.header.cwd, wordsOnly: filter === "conversation" };
  }

  /** How far along the branch an entry is, or -1 if it is on another. */
  stepOf(at: number): number {
    return this.#steps[at] ?? -1;
  }

  /** The row at the top of the screen; undefined while the header is in sight. */
  place(): { row: Row; offset: number } | undefined {
    const element = this.window.topRow();
    const row = element && this.shown[this.window.indexOf(element)];
    if (!row || byId("overview").getBoundingClientRect().bottom > contentTop() + 24) return undefined;
    return { row, offset: element.getBoundingClientRect().top - contentTop() };
  }

  /** Changes the view and keeps the reader's place. */
  adjust(change: Partial<Omit<ViewState, "tip">>): void {
    const place = this.place();
    this.set(change);
    if (place) {
      const step = this.stepOf(place.row.at);
      const next = this.shown.findIndex((row) => row === place.row || this.stepOf(row.at) > step);
      const element = this.window.reach(next === -1 ? Math.max(0, this.shown.length - 1) : next);
      if (element) scrollToElement(element, this.shown[next] === place.row ? Math.max(place.offset, 0) : undefined);
    }
    this.window.update();
  }

  set(change: Partial<ViewState>): void {
    const { transcript } = this;
    const before = this.state;
    this.state = { ...before, ...change };
    const context = { ...this.context(), defer, buttons: true };
    if (this.state.tip !== before.tip) {
      this.path = transcript.tree.path(this.state.tip);
      this.#steps = new Int32Array(transcript.facts.length).fill(-1);
      for (const [step, at] of this.path.entries()) this.#steps[at] = step;
      this.rows = branchRows(transcript, this.path);
      byId("overview").replaceWith(draw(() => renderHeader(transcript, this.data.header, this.rows, context)));
    }
    this.shown = this.rows.filter((row) => isShown(transcript, row, this.state.filter));
    this.window.show({
      count: this.shown.length,
      draw: (index, kept) => {
        const element = kept ?? this.#draw(index, context);
        if (element) this.onDraw(element);
        return element;
      },
    });
    this.onChange();
  }

  /** Draws the row that holds an entry, on another branch or past the filter if need be. The caller scrolls to it. */
  reveal(at: number): HTMLElement | undefined {
    if (this.stepOf(at) === -1) this.set({ tip: this.transcript.tree.tipOf(at) });
    const { transcript } = this;
    const row = this.rows.find((one) => entriesOf(one).includes(at));
    if (row && !this.shown.includes(row) && isShown(transcript, row, "everything")) {
      this.set({ filter: isShown(transcript, row, "all") ? "all" : "everything" });
    }
    const index = this.shown.indexOf(row as Row);
    if (index !== -1) return this.window.reach(index);
    // A move has nothing to show: the row above stands for it.
    const above = this.shown.findLastIndex((one) => this.stepOf(one.at) <= this.stepOf(at));
    return this.window.reach(Math.max(0, above));
  }

  #draw(index: number, context: RenderContext): HTMLElement | undefined {
    const row = this.shown[index] as Row;
    if (!entriesOf(row).every((at) => this.data.has(at))) return undefined;
    // Under these filters, neighbours on the page are not neighbours in the conversation.
    const { filter, expanded } = this.state;
    const previous = filter === "errors" || filter === "labelled" ? undefined : this.shown[index - 1];
    const element = draw(() => {
      try {
        return renderRow(this.transcript, row, previous, context);
      } catch (error) {
        return html`<div class="row"><p class="alert error">This entry cannot be drawn: ${(error as Error).message}</p></div>`;
      }
    }).firstElementChild as HTMLElement;
    if (expanded) for (const fold of element.querySelectorAll("details")) open(fold);
    return element;
  }
}
