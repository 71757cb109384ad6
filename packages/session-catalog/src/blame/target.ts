import { flagged, keyOf, STARTS_LINE, tokensOf } from "./code-tokens.ts";

/** Consecutive lines of one file. */
export interface BlameText {
  /** The file's path from the top of its repository, with `/`, then any that it had earlier. */
  names: string[];
  firstLine: number;
  lines: string[];
  /** For each line, whether to look for its author. The others show where those lines stand. */
  asked: boolean[];
}

/** A line that has tokens. Those of only brackets, or blank, are left to `bare-lines.ts`. */
export interface Line {
  text: BlameText;
  /** Its index in `text.lines`. */
  at: number;
  asked: boolean;
  /** How much it says about its author: about its number of characters. */
  weight: number;
}

/** Tokens by which a stretch is found although its lines were wrapped differently. */
export const SEED_LENGTH = 3;
/** A stretch that starts with something more frequent than this is found from another of its lines. */
const MOST_PLACES = 48;
const HEAVIEST_LINE = 60;
/** Everyone writes the same ones. */
const IMPORT =
  /^\s*(?:import\b|from \S+ import\b|#include\b|us(?:e|ing) [\w:.{]+.*;|package \w|"[\w./-]+"$)|\brequire\(/;
/** Parts two texts, and equals no token. */
const BREAK = -4 | STARTS_LINE;

/** The texts that are asked about, made ready for looking every edit up in them. */
export class Target {
  readonly tokens: number[] = [];
  readonly lines: Line[] = [];
  /** For each token, its index in `lines`. */
  readonly lineOf: number[] = [];
  /** Where lines start, by the key of the whole line and by that of the first tokens from there on. */
  readonly lineSeeds = new Map<number, number[]>();
  /** Where the other tokens are, by the key of the first few from there on. */
  readonly innerSeeds = new Map<number, number[]>();

  constructor(texts: BlameText[]) {
    for (const text of texts) this.#add(text);
    for (const seeds of [this.lineSeeds, this.innerSeeds]) {
      for (const [key, places] of seeds) if (places.length > MOST_PLACES) seeds.delete(key);
    }
  }

  /** The line that holds the token at `position`. */
  lineAt(position: number): Line {
    return this.lines[this.lineOf[position] as number] as Line;
  }

  #add(text: BlameText): void {
    const { tokens, lines, lineOf } = this;
    const start = tokens.length;
    for (const [at, line] of text.lines.entries()) {
      const { hashes, size } = tokensOf(line);
      if (hashes.length === 0) continue;
      const weight = Math.min(size, HEAVIEST_LINE) * (IMPORT.test(line.slice(0, 200)) ? 0.5 : 1);
      if (hashes.length !== SEED_LENGTH) note(this.lineSeeds, keyOf(hashes, 0, hashes.length, 0), tokens.length);
      for (const token of flagged([hashes], [false])) lineOf[tokens.push(token) - 1] = lines.length;
      lines.push({ text, at, asked: text.asked[at] === true, weight });
    }
    for (let at = start; at + SEED_LENGTH <= tokens.length; at++) {
      const seeds = (tokens[at] as number) & STARTS_LINE ? this.lineSeeds : this.innerSeeds;
      note(seeds, keyOf(tokens, at, at + SEED_LENGTH), at);
    }
    lineOf[tokens.push(BREAK) - 1] = -1;
  }
}

function note(seeds: Map<number, number[]>, key: number, place: number): void {
  if (!seeds.get(key)?.push(place)) seeds.set(key, [place]);
}
