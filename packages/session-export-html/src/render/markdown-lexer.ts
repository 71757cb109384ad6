import { Lexer, type Token, type TokensList } from "marked";

const MAX_DEPTH = 24;
/** In characters looked at. The worst inputs that fit take some tens of milliseconds. */
const WORK_BUDGET = 8_000_000;
const WORK_PER_SPAN = 400;
const DELIMITERS = /[*_~`[\]<\\@&!]/g;

/**
 * marked may scan to the end of a span from each delimiter in it, and it recurses for each level of nesting.
 * This lexer counts that work before it is done, and throws instead of going past a budget.
 */
export class BoundedLexer extends Lexer {
  #depth = 0;
  #work = 0;

  override blockTokens(source: string, tokens?: Token[], lastParagraphClipped?: boolean): TokensList {
    return this.#nested(source.length * 8, () => super.blockTokens(source, tokens, lastParagraphClipped) as TokensList);
  }

  override inline(source: string, tokens?: Token[]): Token[] {
    this.#spend(WORK_PER_SPAN);
    return super.inline(source, tokens);
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    const work = source.length * (source.match(DELIMITERS)?.length ?? 0);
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
