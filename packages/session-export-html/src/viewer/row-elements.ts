import { byId } from "./dom.ts";
import { holdsSelection, selectedRange, selectedText } from "./selected-text.ts";

export interface RowSource {
  count: number;
  /** Undefined while the row's data has not arrived. */
  draw(index: number): HTMLElement | undefined;
  /** The row is about to leave the document. */
  onRemove(index: number, row: HTMLElement): void;
  /** Whether drawing the row again would give the same. */
  isCurrent(index: number, row: HTMLElement): boolean;
}

/** A selection of more rows is too slow to lay out. Only its ends are kept, and it is copied as plain text. */
const LONG_SELECTION = 300;

/**
 * The rows in the document, in order. A browser can select and copy only what is there, so a selected row far from
 * the screen is not removed but parked: it stays in its place, and the stylesheet takes its height away.
 */
export class RowElements {
  readonly #list: HTMLElement;
  readonly #rows = new Map<number, HTMLElement>();
  readonly #indices = new WeakMap<Node, number>();
  source: RowSource = { count: 0, draw: () => undefined, onRemove: () => {}, isCurrent: () => true };

  constructor(list: HTMLElement) {
    this.#list = list;
    document.addEventListener("selectionchange", () => this.#followSelection());
    document.addEventListener("copy", (event) => this.#copy(event));
  }

  indexOf(row: Node): number {
    return this.#indices.get(row) ?? -1;
  }

  reset(source: RowSource): void {
    for (const index of this.#rows.keys()) this.#remove(index);
    this.source = source;
  }

  /** Removes the rows that `source` draws otherwise, unless they hold selected text. */
  renew(source: RowSource): void {
    this.source = source;
    for (const [index, row] of this.#rows) {
      if (index >= source.count || !(holdsSelection(row) || source.isCurrent(index, row))) this.#remove(index);
    }
  }

  show(index: number): HTMLElement | undefined {
    const row = this.#rows.get(index) ?? this.#add(index);
    row?.classList.remove("parked");
    return row;
  }

  hide(row: HTMLElement): void {
    const index = this.indexOf(row);
    if (isNeeded(index, this.#selected())) row.classList.add("parked");
    else this.#remove(index);
  }

  #add(index: number): HTMLElement | undefined {
    const row = this.source.draw(index);
    if (!row) return undefined;
    const above = this.#rows.get(index - 1);
    const below = above ? above.nextSibling : [...this.#list.children].find((other) => this.indexOf(other) > index);
    this.#rows.set(index, this.#list.insertBefore(row, below ?? null));
    this.#indices.set(row, index);
    return row;
  }

  #remove(index: number): void {
    const row = this.#rows.get(index) as HTMLElement;
    this.source.onRemove(index, row);
    this.#rows.delete(index);
    row.remove();
  }

  /** Lets go of the parked rows that are no longer selected, and adds those that the selection has jumped over. */
  #followSelection(): void {
    const [first, last] = this.#selected();
    for (const [index, row] of this.#rows) {
      if (!isNeeded(index, [first, last]) && row.classList.contains("parked")) this.#remove(index);
    }
    for (let index = first; index <= last && last - first < LONG_SELECTION; index++) {
      if (!this.#rows.has(index)) this.#add(index)?.classList.add("parked");
    }
  }

  #copy(event: ClipboardEvent): void {
    this.#followSelection();
    const [first, last] = this.#selected();
    const range = selectedRange();
    if (!range || last - first < LONG_SELECTION) return;
    const texts = [selectedText(byId("overview"), range)];
    for (let index = first; index <= last; index++) {
      const row = this.#rows.get(index) ?? this.source.draw(index);
      if (row) texts.push(selectedText(row, range));
    }
    event.clipboardData?.setData("text/plain", texts.filter(Boolean).join("\n\n"));
    event.preventDefault();
  }

  /** The first and the last row that the selection touches. A caret counts: Shift and a click would extend it. */
  #selected(): [number, number] {
    const range = selectedRange();
    if (!range) return [0, -1];
    const first = this.#indexAt(range.startContainer, range.startOffset);
    return [Math.max(first, 0), Math.min(this.#indexAt(range.endContainer, range.endOffset), this.source.count - 1)];
  }

  /** The row at a point in the document: -1 before the list, and the number of rows after it. */
  #indexAt(node: Node, offset: number): number {
    const list = this.#list;
    if (!list.contains(node)) {
      const range = new Range();
      range.selectNodeContents(list);
      return range.comparePoint(node, offset) < 0 ? -1 : this.source.count;
    }
    let row = node === list ? (list.childNodes[offset] ?? list.lastChild) : node;
    while (row && row.parentNode !== list) row = row.parentNode;
    return row ? this.indexOf(row) : -1;
  }
}

function isNeeded(index: number, [first, last]: [number, number]): boolean {
  return last - first < LONG_SELECTION ? first <= index && index <= last : index === first || index === last;
}
