import { Input, matchesKey } from "@earendil-works/pi-tui";
import { oneLine, spread } from "../layout.ts";
import { accent, bold, dim } from "../style.ts";

export const isCancel = (data: string): boolean => matchesKey(data, "escape") || matchesKey(data, "ctrl+c");

/** Whether a text holds every word of `query`, in any order and letter case. */
export function matcher(query: string): (text: string) => boolean {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase();
  const words = fold(query).split(/\s+/).filter(Boolean);
  return (text) => {
    const folded = words.length > 0 ? fold(text) : "";
    return words.every((word) => folded.includes(word));
  };
}

interface ListOptions<Item> {
  placeholder?: string;
  /** Whether an item counts in the "3/40" beside the filter. */
  isCounted?(item: Item): boolean;
}

/** A filter line and a list that scrolls. Its owner decides what the filter leaves. */
export class PickList<Item> {
  readonly #input: Input;
  readonly #isCounted: (item: Item) => boolean;
  readonly #onFilter: () => void;
  #items: readonly Item[] = [];
  #index = 0;
  #top = 0;
  #page = 1;

  constructor(
    onFilter: () => void,
    { placeholder = "Type to filter", isCounted = () => true }: ListOptions<Item> = {},
  ) {
    this.#input = new Input({ prompt: "> ", placeholder, placeholderStyle: dim });
    this.#isCounted = isCounted;
    this.#onFilter = onFilter;
    this.#input.focused = true;
  }

  get query(): string {
    return oneLine(this.#input.getValue());
  }

  get selected(): Item | undefined {
    return this.#items[this.#index];
  }

  /** The item after the selected one, or at the end the one before. */
  get neighbour(): Item | undefined {
    return this.#items[this.#index + 1] ?? this.#items[this.#index - 1];
  }

  /** The selection goes to the first item that `prefer` accepts, else to the top. */
  setItems(items: readonly Item[], prefer: (item: Item) => boolean = () => true): void {
    this.#items = items;
    this.#index = Math.max(0, items.findIndex(prefer));
  }

  handleInput(data: string): void {
    const last = this.#items.length - 1;
    if (matchesKey(data, "up") || matchesKey(data, "ctrl+p")) this.#index = this.#index > 0 ? this.#index - 1 : last;
    else if (matchesKey(data, "down") || matchesKey(data, "ctrl+n")) this.#index = (this.#index + 1) % (last + 1 || 1);
    else if (matchesKey(data, "pageUp")) this.#index = Math.max(0, this.#index - this.#page);
    else if (matchesKey(data, "pageDown")) this.#index = Math.min(last, this.#index + this.#page);
    else {
      const before = this.query;
      this.#input.handleInput(data);
      if (this.query !== before) this.#onFilter();
    }
  }

  renderFilter(width: number): string {
    const counted = this.#items.filter(this.#isCounted);
    const place = counted.length > 0 ? `${counted.indexOf(this.selected as Item) + 1}/${counted.length}` : "";
    return `${this.#input.render(Math.max(4, width - place.length - 1))[0]} ${dim(place)}`;
  }

  /** Exactly `height` lines, so that nothing jumps while the user types. `columns` gives safe text. */
  renderRows(width: number, height: number, columns: (item: Item) => [string, string], empty: string): string[] {
    this.#page = height;
    const lowest = Math.max(0, this.#index - height + 1);
    this.#top = Math.max(lowest, Math.min(this.#top, this.#index, this.#items.length - height));
    const rows = this.#items.slice(this.#top, this.#top + height).map((item) => {
      const [left, right] = columns(item);
      return spread(item === this.selected ? accent(bold(`→ ${left}`)) : `  ${left}`, dim(right), width);
    });
    if (rows.length === 0) rows.push(`  ${empty}`);
    return rows.concat(Array(Math.max(0, height - rows.length)).fill(""));
  }
}
