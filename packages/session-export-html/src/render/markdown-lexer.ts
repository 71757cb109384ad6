import { Lexer, type Token, type TokensList } from "marked";
import { countLines } from "./format.ts";

const MAX_DEPTH = 24;
/** In characters looked at. The worst inputs that fit take a fraction of a second. */
const WORK_BUDGET = 8_000_000;
const WORK_PER_SPAN = 400;
const BLANK_RUNS = /\s{16,}/g;
const DELIMITERS = /[*_~`[\]<\\@&!]/g;

/**
 * marked may scan to the end of a span from each delimiter or blank in it, and it recurses for each level of nesting.
 * This lexer counts that work before it is done, and throws instead of going past a budget.
 */
export class BoundedLexer extends Lexer {
  #depth = 0;
  #work = 0;
  #length = 0;

  override lex(source: string): TokensList {
    this.#length = source.length;
    return super.lex(source);
  }

  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): TokensList {
    // In a list or a quote, each line looks ahead over the rest, and each item over the lines after it.
    const work = this.#depth === 0 ? 0 : (source.length * countLines(source)) / 4 + this.#length / 32;
    return this.#nested(work, () => super.blockTokens(source, tokens, clipped) as TokensList);
  }

  override inline(source: string, tokens?: Token[]): Token[] {
    this.#spend(WORK_PER_SPAN);
    return super.inline(source, tokens);
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    const blanks = (source.match(BLANK_RUNS) ?? []).reduce((sum, run) => sum + run.length ** 2, 0);
    const work = blanks + source.length * (source.match(DELIMITERS)?.length ?? 0);
    return this.#nested(work, () => super.inlineTokens(source, tokens));
  }

  #nested<Result>(work: number, lex: () => Result): Result {
    this.#spend(work);
    if (++this.#depth > MAX_DEPTH) throw new RangeError("Markdown is nested too deeply");
    const result = lex();
    this.#depth--;
    return result;
  }

  #spend(work: number): void {
    this.#work += work;
    if (this.#work > WORK_BUDGET) throw new RangeError("Markdown is too slow to parse");
  }
}
