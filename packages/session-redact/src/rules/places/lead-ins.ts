import type { Hit } from "../hit.ts";
import { lineRule, type Rule } from "../rule.ts";
import { isPlaceholder, looksMadeUp } from "../value-looks.ts";

export interface LeadInOptions {
  /** `password` if absent. */
  kind?: string;
  /** Other things can stand there too, so the value has to look like a password or key. */
  doubtful?: boolean;
  /** How many lines below its cue the value can be. */
  linesAfter?: number;
}

export const DOUBTFUL: LeadInOptions = { doubtful: true };

const WORD = /(\\{0,7}["'`])((?:(?!\1)[^\n]){1,400})\1|(?:(?!\\+[nr"'])[^\s"'`]){1,400}/y;
const SHORTEST = 4;

/**
 * A rule for the word or quoted string after a lead-in, such as `IDENTIFIED BY `.
 * The pattern is global, and bounded in length so that time stays linear.
 */
export function leadInRule(cues: string[], pattern: RegExp, options: LeadInOptions = {}): Rule {
  return lineRule(cues, (lines) => findAfter(lines, pattern, options), options.linesAfter);
}

export function* findAfter(
  text: string,
  pattern: RegExp,
  { kind = "password", doubtful }: LeadInOptions = {},
): Generator<Hit> {
  for (const match of text.matchAll(pattern)) {
    const word = wordAt(text, match.index + match[0].length);
    const value = word ? text.slice(word.start, word.end) : "";
    if (!word || value.length < SHORTEST || /^-|^\d[<>]|^[<>|&]/.test(value) || isPlaceholder(value)) continue;
    if (!doubtful || looksMadeUp(value)) yield { kind, ...word };
  }
}

export function wordAt(text: string, at: number): { start: number; end: number } | undefined {
  WORD.lastIndex = at;
  const [whole, quote = "", quoted] = WORD.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const start = at + quote.length;
  return { start, end: start + (quoted?.replace(/\\[rn]$/, "") ?? whole.replace(/[;,.)]{1,4}$/, "")).length };
}
