import { charCodes } from "./char-codes.ts";
import type { Hit } from "./hit.ts";
import type { Rule } from "./rule.ts";

interface Cue {
  codes: number[];
  rule: Rule;
}

/** Five bits of each of three characters, which are the same in either case of a Latin letter. */
const KEYS = 1 << 15;
const nextKey = (key: number, code: number): number => ((key << 5) | (code & 31)) & (KEYS - 1);

/** A function that gives the hits of those rules whose cues a text holds, in the rules' order. */
export function finderOf(rules: readonly Rule[]): (text: string) => Hit[] {
  let search: CueSearch | undefined;
  return (text) => {
    search ??= new CueSearch(rules);
    const cued = search.placesIn(charCodes(text), text.length);
    const hits: Hit[] = [];
    for (const rule of cued.size > 0 ? rules : []) {
      const places = cued.get(rule);
      if (places) for (const hit of rule.find(text, places)) hits.push(hit);
    }
    return hits;
  };
}

/** Finds where every rule's cues are, in one pass over a text. */
class CueSearch {
  readonly #bucketByKey = new Uint16Array(KEYS);
  readonly #buckets: Cue[][] = [[]];

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      for (const cue of rule.cues) {
        // Other alphabets have no such simple link between the cases, so a capital at the start is a cue of its own.
        const capitalised = cue.charAt(0).toUpperCase() + cue.slice(1);
        for (const text of cue.charCodeAt(0) < 128 ? [cue] : new Set([cue, capitalised]))
          this.#add({ codes: Array.from(text, (character) => character.charCodeAt(0)), rule });
      }
    }
  }

  /** Takes a text as its `charCodes` and its length. */
  placesIn(codes: Uint16Array, length: number): Map<Rule, number[]> {
    const places = new Map<Rule, number[]>();
    const bucketByKey = this.#bucketByKey;
    let key = nextKey(nextKey(0, codes[0] as number), codes[1] as number);
    for (let start = 0; start + 2 < length; start++) {
      key = nextKey(key, codes[start + 2] as number);
      const bucket = bucketByKey[key] as number;
      if (bucket === 0) continue;
      for (const cue of this.#buckets[bucket] as Cue[]) {
        if (start + cue.codes.length > length || !holds(codes, start, cue.codes)) continue;
        const known = places.get(cue.rule);
        if (known) known.push(start);
        else places.set(cue.rule, [start]);
      }
    }
    return places;
  }

  #add(cue: Cue): void {
    const [first = 0, second = 0, known] = cue.codes;
    for (const third of known === undefined ? Array(32).keys() : [known]) {
      const key = nextKey(nextKey(nextKey(0, first), second), third);
      this.#bucketByKey[key] ||= this.#buckets.push([]) - 1;
      this.#buckets[this.#bucketByKey[key] as number]?.push(cue);
    }
  }
}

function holds(codes: Uint16Array, start: number, cue: number[]): boolean {
  for (let at = 0; at < cue.length; at++) {
    const code = codes[start + at] as number;
    if ((code >= 65 && code <= 90 ? code + 32 : code) !== cue[at]) return false;
  }
  return true;
}
