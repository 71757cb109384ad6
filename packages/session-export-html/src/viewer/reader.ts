import { branchRows, entriesOf, FILTERS, type Filter, isShown, type Row } from "../model/rows.ts";
import { Transcript } from "../model/transcript.ts";
import type { RenderContext } from "../render/context.ts";
import { renderHeader } from "../render/header.ts";
import { html, type Part } from "../render/html.ts";
import { renderRow } from "../render/row.ts";
import { announce, byId } from "./dom.ts";
import { collapse, defer, draw, expand, foldStates, restoreFolds } from "./folds.ts";
import type { PageData } from "./page-data.ts";
import type { RowSource } from "./row-elements.ts";
import { RowWindow } from "./row-window.ts";
import { holdsSelection } from "./selected-text.ts";

/** Set by a host that hands the page newer copies. */
const IS_LIVE = new URLSearchParams(location.search).has("live");

export interface ViewState {
  /** The last entry of the branch on show. */
  tip: number;
  filter: Filter;
  expanded: boolean;
}

/** The reading column: which branch it shows, through which filter, and with which folds open. */
export class Reader {
  data: PageData;
  transcript: Transcript;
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
  /** The rows in which the reader has opened or closed a fold, so that drawing them again does not undo it. */
  #folds = new Map<string, string>();
  #noteFolds = (_index: number, _row: HTMLElement): void => {};
  /** What each row in the document was drawn from. */
  readonly #versions = new WeakMap<Element, string>();

  constructor(data: PageData) {
    this.data = data;
    this.transcript = this.#readData();
  }

  /** The last entry of the branch that a view names, or of the active one. */
  tipNamed(id: string | undefined): number {
    const { transcript } = this;
    const known = id === undefined ? -1 : transcript.find(id);
    return known === -1 ? transcript.facts.length - 1 : transcript.tree.tipOf(known);
  }

  context(filter = this.state.filter): RenderContext {
    return { cwd: this.data.header.cwd, wordsOnly: filter === "conversation" };
  }

  /** How far along the branch an entry is, or -1 if it is on another. */
  stepOf(at: number): number {
    return this.#steps[at] ?? -1;
  }

  rowOf(element: Element): Row | undefined {
    return this.shown[this.window.indexOf(element)];
  }

  /** What `set` needs to open the same folds again. */
  folds(): [row: string, states: string][] {
    for (const row of this.window.drawn) this.#noteFolds(this.window.indexOf(row), row);
    return [...this.#folds];
  }

  /** Draws the column again from its start. The caller scrolls. */
  set(change: Partial<ViewState>, folds = this.folds()): void {
    const before = this.state;
    this.state = { ...before, ...change };
    if (this.state.tip !== before.tip) {
      this.#walkBranch();
      this.#drawHeader();
    }
    this.window.show(this.#applyFilter(folds));
    this.onChange();
  }

  /** Takes a newer copy of the session. What is unchanged or selected stays in the document. The caller scrolls. */
  renew(data: PageData, { tip, folds }: { tip?: string; folds: [string, string][] }): void {
    this.data = data;
    this.transcript = this.#readData();
    this.state = { ...this.state, tip: this.tipNamed(tip) };
    this.#walkBranch();
    if (!holdsSelection(byId("overview"))) {
      const open = foldStates(byId("overview"));
      this.#drawHeader();
      restoreFolds(byId("overview"), open);
      this.onDraw(byId("overview"));
    }
    this.window.renew(this.#applyFilter(folds));
    this.onChange();
  }

  /** Opens or closes every fold where it is, so the focus and the selection stay. */
  setExpanded(expanded: boolean): void {
    this.state = { ...this.state, expanded };
    this.#folds.clear();
    for (const row of [...byId("rows").children, ...document.querySelectorAll(".more-files")]) {
      if (row instanceof HTMLDetailsElement) row.open = expanded;
      else (expanded ? expand : collapse)(row);
    }
    for (const row of this.window.drawn) this.onDraw(row);
    this.onChange();
  }

  /** Turns to a filter that the reader did not choose, and says so. */
  widenFilter(filter: Filter): void {
    announce(`The filter is now “${FILTERS[filter]}”, because “${FILTERS[this.state.filter]}” hides this`);
    this.set({ filter });
  }

  /** Draws the row that holds an entry, on another branch or past the filter if need be. The caller scrolls to it. */
  reveal(at: number): HTMLElement | undefined {
    if (this.stepOf(at) === -1) this.set({ tip: this.transcript.tree.tipOf(at) });
    const { transcript } = this;
    const row = this.rows.find((one) => entriesOf(one).includes(at));
    if (row && !this.shown.includes(row) && isShown(transcript, row, "everything")) {
      this.widenFilter(isShown(transcript, row, "all") ? "all" : "everything");
    }
    const index = this.shown.indexOf(row as Row);
    // A move has nothing to show: the row above stands for it.
    return this.window.reach(index === -1 ? this.indexAbove(at) : index);
  }

  /** The last row on show that is not past an entry. */
  indexAbove(at: number): number {
    return Math.max(
      0,
      this.shown.findLastIndex((row) => this.stepOf(row.at) <= this.stepOf(at)),
    );
  }

  /** The markup of one of the rows on show. Undefined while its data has not arrived. */
  render(index: number, context: RenderContext): Part {
    const row = this.shown[index] as Row;
    if (!drawnFrom(row).every((at) => this.data.has(at))) return undefined;
    // Under these filters, neighbours on the page are not neighbours in the conversation.
    const { filter } = this.state;
    const previous = filter === "errors" || filter === "labelled" ? undefined : this.shown[index - 1];
    try {
      return renderRow(this.transcript, row, previous, { ...context, mayGoOn: this.#mayGoOn(row) });
    } catch (error) {
      return html`<div class="row"><p class="alert error">This entry cannot be drawn: ${(error as Error).message}</p></div>`;
    }
  }

  /** Rows that stay in the document keep their transcript, which must not keep a whole older copy of the session. */
  #readData(): Transcript {
    return new Transcript(this.data.overview, this.data.facts, (at) => this.data.entry(at));
  }

  #walkBranch(): void {
    const { transcript } = this;
    this.path = transcript.tree.path(this.state.tip);
    this.#steps = new Int32Array(transcript.facts.length).fill(-1);
    for (const [step, at] of this.path.entries()) this.#steps[at] = step;
    this.rows = branchRows(transcript, this.path);
  }

  #drawHeader(): void {
    const context = { ...this.context(), defer, buttons: true };
    byId("overview").replaceWith(draw(() => renderHeader(this.transcript, this.data.header, this.rows, context)));
  }

  #applyFilter(folds: [string, string][]): RowSource {
    const { transcript } = this;
    const context = { ...this.context(), defer, buttons: true };
    const shown = this.rows.filter((row) => isShown(transcript, row, this.state.filter));
    const memory = new Map(folds);
    // Without its thinking and calls, a reply has other folds.
    const keyOf = (index: number): string =>
      `${context.wordsOnly ? "words" : "all"} ${transcript.facts[shown[index]?.at ?? -1]?.id}`;
    this.shown = shown;
    this.#folds = memory;
    this.#noteFolds = (index, row) => {
      const states = foldStates(row);
      if (states.includes(this.state.expanded ? "0" : "1")) memory.set(keyOf(index), states);
      else if (states !== "") memory.delete(keyOf(index));
    };
    return {
      count: shown.length,
      draw: (index) => this.#draw(index, context, memory.get(keyOf(index))),
      onRemove: this.#noteFolds,
      isCurrent: (index, row) => this.#versions.get(row) === this.#versionOf(index),
    };
  }

  #mayGoOn(row: Row): boolean {
    return IS_LIVE && row === this.rows.findLast(({ kind }) => kind === "entry");
  }

  #versionOf(index: number): string {
    const { transcript, data } = this;
    const row = this.shown[index] as Row;
    const entries = drawnFrom(row).map((at) => [transcript.fact(at).id, data.size(at), transcript.label(at)]);
    // A fork's marker lists the branches, and damage has no entry.
    return JSON.stringify([row, this.#mayGoOn(row), row.kind === "entry" ? entries : transcript.facts.length]);
  }

  #draw(index: number, context: RenderContext, folds: string | undefined): HTMLElement | undefined {
    const element = draw(() => this.render(index, context)).firstElementChild as HTMLElement | null;
    if (!element) return undefined;
    if (folds) restoreFolds(element, folds);
    else if (this.state.expanded) expand(element);
    this.#versions.set(element, this.#versionOf(index));
    this.onDraw(element);
    return element;
  }
}

const drawnFrom = (row: Row): number[] =>
  entriesOf(row).concat(row.outcomes?.flatMap((outcome) => outcome.later ?? []) ?? []);
