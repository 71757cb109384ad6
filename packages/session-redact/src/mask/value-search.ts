import type { Hit } from "../rules/hit.ts";

type Found = Pick<Hit, "kind" | "isDoubtful">;

/** A shorter value is masked only as a whole word, so that a password `orange` leaves `oranges` alone. */
const DISTINCT_LENGTH = 12;
const WORD_CHARACTER = /[A-Za-z0-9]/;
const ESCAPE_END = /\\[nrt]$|%[0-9A-F]{2}$|-[pu]$/;

/** Finds any number of fixed values in one pass over a text (Aho-Corasick, with the trie in flat arrays). */
export class ValueSearch {
  readonly #kinds: Found[];
  readonly #lengths: number[];
  readonly #fromRoot = new Int32Array(0x10000);
  readonly #character: Uint16Array;
  readonly #firstChild: Int32Array;
  readonly #sibling: Int32Array;
  readonly #fallback: Int32Array;
  /** For each state, 1 + the index of the longest value that ends there. */
  readonly #found: Int32Array;

  constructor(byValue: ReadonlyMap<string, Found>) {
    const values = [...byValue.keys()];
    this.#kinds = Array.from(byValue.values(), ({ kind, isDoubtful }) => ({ kind, isDoubtful }));
    this.#lengths = values.map((value) => value.length);
    const size = this.#lengths.reduce((sum, length) => sum + length, 1);
    this.#character = new Uint16Array(size);
    this.#firstChild = new Int32Array(size);
    this.#sibling = new Int32Array(size);
    this.#fallback = new Int32Array(size);
    this.#found = new Int32Array(size);

    // One level at a time, so that the shallower state that a new one falls back to is already complete.
    let states = 1;
    let growing = values.map((value, index) => ({ value, index, state: 0 }));
    for (let depth = 0; growing.length > 0; depth++) {
      for (const item of growing) {
        const code = item.value.charCodeAt(depth);
        item.state = this.#child(item.state, code) || this.#add(item.state, code, states++);
        if (depth === item.value.length - 1) this.#found[item.state] = item.index + 1;
      }
      growing = growing.filter((item) => item.value.length > depth + 1);
    }
  }

  find(text: string): Hit[] {
    const hits: Hit[] = [];
    if (this.#kinds.length === 0) return hits;
    for (let end = 1, state = 0; end <= text.length; end++) {
      state = this.#step(state, text.charCodeAt(end - 1));
      const index = (this.#found[state] as number) - 1;
      if (index < 0) continue;
      const start = end - (this.#lengths[index] as number);
      if (end - start < DISTINCT_LENGTH && !standsAlone(text, start, end)) continue;
      const last = hits.at(-1);
      if (last && start > last.start && start < last.end) last.end = end;
      else hits.push({ ...(this.#kinds[index] as Found), start, end });
    }
    return hits;
  }

  #add(parent: number, code: number, state: number): number {
    const fallback = parent === 0 ? 0 : this.#step(this.#fallback[parent] as number, code);
    this.#fallback[state] = fallback;
    this.#found[state] = this.#found[fallback] as number;
    this.#character[state] = code;
    this.#sibling[state] = this.#firstChild[parent] as number;
    this.#firstChild[parent] = state;
    if (parent === 0) this.#fromRoot[code] = state;
    return state;
  }

  #child(state: number, code: number): number {
    if (state === 0) return this.#fromRoot[code] as number;
    let child = this.#firstChild[state] as number;
    while (child !== 0 && this.#character[child] !== code) child = this.#sibling[child] as number;
    return child;
  }

  #step(from: number, code: number): number {
    for (let state = from; ; state = this.#fallback[state] as number) {
      const child = this.#child(state, code);
      if (child !== 0 || state === 0) return child;
    }
  }
}

function standsAlone(text: string, start: number, end: number): boolean {
  const joins = (at: number): boolean =>
    WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
  return !joins(end) && (!joins(start) || ESCAPE_END.test(text.slice(Math.max(0, start - 3), start)));
}
