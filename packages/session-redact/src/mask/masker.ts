import { printable } from "@baton/session-format";
import { findSecrets } from "../rules/find-secrets.ts";
import type { Hit } from "../rules/hit.ts";
import { findPatterns } from "../rules/user-patterns.ts";
import { ValueSearch } from "./value-search.ts";

export interface KnownSecret {
  /** Shown in the mask, unless a rule knows the value's kind. */
  kind: string;
  value: string;
}

/** A shorter value is masked where a rule finds it, but is too common to look for elsewhere. */
const SHORTEST_LEARNED = 6;
const LONGEST_LEARNED = 8192;

/** Masks what the rules find in a text, and every value that it has learned from other texts. */
export class Masker {
  readonly #patterns: readonly RegExp[];
  readonly #kindByValue = new Map<string, string>();
  #search: ValueSearch | undefined;

  constructor(patterns: readonly RegExp[]) {
    this.#patterns = patterns;
  }

  learnFrom(text: string, field?: string): void {
    for (const reading of readings(text)) {
      for (const { kind, start, end, values } of this.#ruleHits(reading, field)) {
        for (const value of values ?? [reading.slice(start, end)]) {
          // The copy lets go of the whole text, which a slice would keep in memory.
          const fits = value.length >= SHORTEST_LEARNED && value.length <= LONGEST_LEARNED;
          if (fits && !this.#kindByValue.has(value)) this.learn({ kind, value: structuredClone(value) });
        }
      }
    }
  }

  learn({ kind, value }: KnownSecret): void {
    for (const spelling of spellings(value)) {
      if (spelling && !this.#kindByValue.has(spelling)) this.#kindByValue.set(spelling, kind);
    }
    this.#search = undefined;
  }

  /** Calls `onMask` once for each mask that it puts in. */
  mask(text: string, field?: string, onMask?: (kind: string) => void): string {
    this.#search ??= new ValueSearch(this.#kindByValue);
    for (const reading of readings(text)) {
      const hits = [...this.#ruleHits(reading, field), ...this.#search.find(reading)];
      if (hits.length === 0) continue;
      let masked = "";
      let done = 0;
      for (const { kind, start, end } of hits.sort((a, b) => a.start - b.start)) {
        if (start >= done) {
          masked += `${reading.slice(done, start)}[REDACTED:${kind}]`;
          onMask?.(kind);
        }
        done = Math.max(done, end);
      }
      return masked + reading.slice(done);
    }
    return text;
  }

  #ruleHits(text: string, field?: string): Hit[] {
    const hits = findSecrets(text, field);
    return this.#patterns.length === 0 ? hits : [...hits, ...findPatterns(text, this.#patterns)];
  }
}

/** Colour codes can split a secret, as `grep --color` does. Text that holds both loses its colours. */
function readings(text: string): string[] {
  return text.includes("\x1b") ? [printable(text), text] : [text];
}

/** The value, and how it reads inside or outside a JSON string or a URL. */
function spellings(value: string): string[] {
  if (/^[\w.-]*$/.test(value)) return [value];
  const all = [value, JSON.stringify(value).slice(1, -1)];
  for (const convert of [encodeURIComponent, decodeURIComponent, (text: string) => JSON.parse(`"${text}"`)]) {
    try {
      const spelling: string = convert(value);
      if (spelling.length >= SHORTEST_LEARNED) all.push(spelling);
    } catch {
      // The value has no such spelling.
    }
  }
  return all;
}
