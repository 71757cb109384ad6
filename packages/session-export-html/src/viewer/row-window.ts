import { contentTop, isAtEnd } from "./dom.ts";
import { RowElements, type RowSource } from "./row-elements.ts";

/** A list this short is drawn whole, so the browser's own search and scrollbar are exact. */
const WHOLE_LIST = 150;
/** How far beyond the screen rows are drawn, and how far they are kept, in pixels. */
const AHEAD = 1200;
const KEPT = 4000;
const STEP = 10;
const GUESSED_ROW_HEIGHT = 90;
/** Browsers cap an element's height. */
const MAX_GUESSED_HEIGHT = 6_000_000;

/** Keeps the rows near the screen in the document, with padding that stands for all the others. */
export class RowWindow {
  readonly #list: HTMLElement;
  readonly #elements: RowElements;
  /** The rows near the screen, from number `#start` on. */
  #rows: HTMLElement[] = [];
  #start = 0;
  #above = 0;
  #paused = false;
  /** Holds until the last row has arrived. */
  #seekingEnd = false;

  constructor(list: HTMLElement) {
    this.#list = list;
    this.#elements = new RowElements(list);
  }

  get drawn(): readonly HTMLElement[] {
    return this.#rows;
  }

  indexOf(row: Element): number {
    return this.#elements.indexOf(row);
  }

  /** The first row that reaches further than `margin` below the bar. */
  topRow(margin = 24): HTMLElement | undefined {
    const top = contentTop() + margin;
    return this.drawn.find((row) => row.getBoundingClientRect().bottom > top) ?? this.drawn.at(-1);
  }

  show(source: RowSource): void {
    this.#rows = [];
    this.#elements.reset(source);
    this.#seekingEnd = false;
    this.#restartAt(0);
  }

  /** Draws again those rows that have changed. The caller keeps the place, then calls `update`. */
  renew(source: RowSource): void {
    const { length } = this.#rows.splice(0);
    this.#elements.renew(source);
    if (this.#start < source.count) this.#append(length);
    else this.#restartAt(Math.max(0, source.count - 1));
  }

  /** Draws a row. The caller scrolls to it, then calls `update`. */
  reach(index: number): HTMLElement | undefined {
    if (index < this.#start || index >= this.#end) this.#restartAt(index);
    const row = this.#rows[index - this.#start];
    // Enough below it that it can be scrolled to the top.
    while (row && this.#edge("bottom") < row.getBoundingClientRect().top + innerHeight && this.#append(STEP));
    return row;
  }

  goToEnd(): void {
    this.#seekingEnd = true;
    this.reach(Math.max(0, this.#count - 1));
    this.update();
  }

  /** Call after any scroll, resize or arrival of data. */
  update(): void {
    if (this.#paused) return;
    const count = this.#count;
    if (!this.#seekingEnd) this.#catchUp();
    if (count <= WHOLE_LIST || this.#seekingEnd) this.#append(count);
    if (this.#seekingEnd) {
      this.#seekingEnd = this.#end < count;
      scrollTo(0, document.documentElement.scrollHeight);
    }
    while (this.#edge("bottom") < innerHeight + AHEAD && this.#append(STEP));
    while (this.#edge("top") > -AHEAD && this.#prepend());
    if (count > WHOLE_LIST) this.#trim();
  }

  /** Shows other elements in place of the rows, and returns the function that undoes it. */
  replaceRows(others: DocumentFragment): () => void {
    const [rows, position] = [[...this.#list.children], scrollY];
    this.#paused = true;
    this.#list.replaceChildren(others);
    return () => {
      this.#list.replaceChildren();
      for (const row of rows) this.#list.append(row);
      this.#paused = false;
      scrollTo(0, position);
    };
  }

  get #count(): number {
    return this.#elements.source.count;
  }

  get #end(): number {
    return this.#start + this.#rows.length;
  }

  get #guess(): number {
    return Math.min(GUESSED_ROW_HEIGHT, MAX_GUESSED_HEIGHT / this.#count);
  }

  #edge(side: "top" | "bottom"): number {
    const row = this.#rows.at(side === "top" ? 0 : -1);
    return row ? row.getBoundingClientRect()[side] : this.#list.getBoundingClientRect().top + this.#above;
  }

  #pad(above: number): void {
    this.#above = above;
    this.#list.style.paddingTop = `${above}px`;
    this.#list.style.paddingBottom = `${(this.#count - this.#end) * this.#guess}px`;
  }

  #restartAt(index: number): void {
    const whole = this.#count <= WHOLE_LIST;
    for (const row of this.#rows.splice(0)) this.#elements.hide(row);
    this.#start = whole ? 0 : index;
    this.#pad(this.#start * this.#guess);
    this.#append(whole ? WHOLE_LIST : STEP);
  }

  /** Starts afresh where the scrollbar points, if that is far from the rows that are drawn. */
  #catchUp(): void {
    const last = this.#count - 1;
    const [top, bottom] = [this.#edge("top"), this.#edge("bottom")];
    if (this.#end <= last && bottom < 0 && isAtEnd()) {
      this.#seekingEnd = true;
      this.#restartAt(last);
    } else if (this.#end <= last && bottom < -AHEAD) {
      this.#jumpTo(Math.min(last, this.#end + Math.floor(-bottom / this.#guess)));
    } else if (this.#start > 0 && (scrollY === 0 || top > innerHeight + AHEAD)) {
      const passed = Math.max(0, -this.#list.getBoundingClientRect().top);
      this.#jumpTo(Math.floor((this.#start * passed) / this.#above));
    }
  }

  #jumpTo(index: number): void {
    this.#restartAt(index);
    if (index > 0) scrollBy(0, this.#edge("top"));
  }

  #append(wanted: number): boolean {
    const before = this.#end;
    while (this.#end < Math.min(before + wanted, this.#count)) {
      const row = this.#elements.show(this.#end);
      if (!row) break;
      this.#rows.push(row);
    }
    this.#pad(this.#above);
    return this.#end > before;
  }

  #prepend(): boolean {
    const [first] = this.#rows;
    if (!first || this.#start === 0) return false;
    const [before, listTop, start] = [this.#edge("top"), this.#list.getBoundingClientRect().top, this.#start];
    while (this.#start > Math.max(0, start - STEP)) {
      const row = this.#elements.show(this.#start - 1);
      if (!row) break;
      this.#rows.unshift(row);
      this.#start--;
    }
    // The padding gives up exactly what the rows took, if it can: a correcting scroll would stop a flick on a phone.
    const left = before - listTop - (first.getBoundingClientRect().top - this.#edge("top"));
    const guessed = this.#start * this.#guess;
    this.#pad(this.#start > 0 && left > guessed / 4 ? left : guessed);
    const drift = first.getBoundingClientRect().top - before;
    if (Math.abs(drift) >= 1) scrollBy(0, drift);
    return this.#start < start;
  }

  #trim(): void {
    const rows = this.drawn.map((row) => ({ row, box: row.getBoundingClientRect() }));
    const kept = rows.filter(({ box }) => box.bottom > -KEPT && box.top < innerHeight + KEPT);
    const [first] = kept;
    if (!first || kept.length === rows.length) return;
    const [from, above] = [rows.indexOf(first), first.box.top - this.#list.getBoundingClientRect().top];
    for (const [at, { row }] of rows.entries()) if (at < from || at >= from + kept.length) this.#elements.hide(row);
    this.#rows = kept.map(({ row }) => row);
    this.#start += from;
    this.#pad(above);
  }
}
