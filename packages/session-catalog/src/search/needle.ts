const BEFORE = 40;
const AFTER = 80;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The text that is looked for. Letter case is ignored by Unicode's simple case folding. */
export class Needle {
  readonly #pattern: RegExp;

  constructor(text: string) {
    this.#pattern = new RegExp(literal(text), "iu");
  }

  isIn(text: string): boolean {
    return this.#pattern.test(text);
  }

  snippetOf(text: string): string | undefined {
    const match = this.#pattern.exec(text);
    if (!match) return undefined;
    const start = Math.max(match.index - BEFORE, 0);
    const end = match.index + match[0].length + AFTER;
    const line = text
      .slice(start, end)
      .replace(/\p{Surrogate}/gu, "")
      .replace(/\s+/g, " ")
      .trim();
    return `${start > 0 ? "…" : ""}${line}${end < text.length ? "…" : ""}`;
  }
}
