import { contentTop, isAtEnd, targetOf } from "./dom.ts";

export interface RowSource {
  count: number;
  /** Undefined while the row's data has not arrived. `kept` is the row as the reader left it, to be used again. */
  draw(index: number, kept?: HTMLElement): HTMLElement | undefined;
}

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
  /** Rows with a fold that the reader has used, so that scrolling away and back does not reset it. */
  readonly #used = new Map<number, HTMLElement>();
  #source: RowSource = { count: 0, draw: () => undefined };
  #start = 0;
  #above = 0;
  #printing = false;
  /** Holds until the last row has arrived. */
  #seekingEnd = false;

  constructor(list: HTMLElement) {
    this.#list = list;
    list.addEventListener("click", (event) => {
      const row = targetOf(event, "summary") && targetOf(event, "#rows > *");
      if (row) this.#used.set(this.indexOf(row), row);
    });
  }

  get drawn(): HTMLElement[] {
    return [...this.#rows] as HTMLElement[];
  }

  indexOf(row: Element): number {
    return this.#start + this.drawn.indexOf(row as HTMLElement);
  }

  /** The first row that reaches further than `margin` below the bar. */
  topRow(margin = 24): HTMLElement | undefined {
    const top = contentTop() + margin;
    return this.drawn.find((row) => row.getBoundingClientRect().bottom > top) ?? this.drawn.at(-1);
  }

  show(source: RowSource): void {
    this.#source = source;
    this.#used.clear();
    this.#seekingEnd = false;
    this.#restartAt(0);
  }

  /** Draws a row. The caller scrolls to it, then calls `update`. */
  reach(index: number): HTMLElement | undefined {
    if (index < this.#start || index >= this.#end) this.#restartAt(index);
    const row = this.#rows[index - this.#start] as HTMLElement | undefined;
    // Enough below it that it can be scrolled to the top.
    while (row && this.#edge("bottom") < row.getBoundingClientRect().top + innerHeight && this.#append(STEP));
    return row;
  }

  goToEnd(): void {
    this.#seekingEnd = true;
    this.reach(Math.max(0, this.#source.count - 1));
    this.update();
  }

  /** Call after any scroll, resize or arrival of data. */
  update(): void {
    if (this.#printing) return;
    const { count } = this.#source;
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

  /** Draws every row, and returns the function that undoes it. */
  drawAll(): () => void {
    const [drawn, start, position] = [this.drawn, this.#start, scrollY];
    const all = document.createDocumentFragment();
    for (let at = 0; at < this.#source.count; at++) all.append(drawn[at - start] ?? this.#row(at) ?? "");
    this.#printing = true;
    this.#list.replaceChildren(all);
    return () => {
      this.#list.replaceChildren(...drawn);
      this.#printing = false;
      scrollTo(0, position);
    };
  }

  get #rows(): HTMLCollection {
    return this.#list.children;
  }

  get #end(): number {
    return this.#start + this.#rows.length;
  }

  get #guess(): number {
    return Math.min(GUESSED_ROW_HEIGHT, MAX_GUESSED_HEIGHT / this.#source.count);
  }

  #row(index: number): HTMLElement | undefined {
    return this.#source.draw(index, this.#used.get(index));
  }

  #edge(side: "top" | "bottom"): number {
    const row = side === "top" ? this.#list.firstElementChild : this.#list.lastElementChild;
    return row ? row.getBoundingClientRect()[side] : this.#list.getBoundingClientRect().top + this.#above;
  }

  #pad(above: number): void {
    this.#above = above;
    this.#list.style.paddingTop = `${above}px`;
    this.#list.style.paddingBottom = `${(this.#source.count - this.#end) * this.#guess}px`;
  }

  #restartAt(index: number): void {
    const whole = this.#source.count <= WHOLE_LIST;
    this.#list.replaceChildren();
    this.#start = whole ? 0 : index;
    this.#pad(this.#start * this.#guess);
    this.#append(whole ? WHOLE_LIST : STEP);
  }

  /** Starts afresh where the scrollbar points, if that is far from the rows that are drawn. */
  #catchUp(): void {
    const last = this.#source.count - 1;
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
    while (this.#end < Math.min(before + wanted, this.#source.count)) {
      const row = this.#row(this.#end);
      if (!row) break;
      this.#list.append(row);
    }
    this.#pad(this.#above);
    return this.#end > before;
  }

  #prepend(): boolean {
    const first = this.#list.firstElementChild;
    if (!first || this.#start === 0) return false;
    const [before, listTop, start] = [this.#edge("top"), this.#list.getBoundingClientRect().top, this.#start];
    while (this.#start > Math.max(0, start - STEP)) {
      const row = this.#row(this.#start - 1);
      if (!row) break;
      this.#list.prepend(row);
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
    for (const [at, { row }] of rows.entries()) if (at < from || at >= from + kept.length) row.remove();
    this.#start += from;
    this.#pad(above);
  }
}
