import { searchableTexts } from "./searchable.ts";

const BEFORE = 40;
const AFTER = 80;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The text that is looked for. Letter case is ignored by Unicode's simple case folding. */
export class Needle {
  /** As JSON spells it. */
  readonly spelling: string;
  readonly #pattern: RegExp;
  readonly #linePattern: RegExp;
  readonly #lineEncoding: "latin1" | "utf8";

  constructor(text: string) {
    this.spelling = JSON.stringify(text).slice(1, -1);
    this.#pattern = new RegExp(literal(text), "iu");
    // JSON has one spelling for a text, apart from these two escapes.
    const inLine = `${literal(this.spelling)}|\\\\[u/]`;
    // Reading bytes as Latin-1 is several times faster. Only the Kelvin sign and the long s fold to ASCII letters.
    const isAscii = /^[ -~]*$/.test(this.spelling);
    this.#linePattern = isAscii ? new RegExp(`${inLine}|\xe2\x84\xaa|\xc5\xbf`, "i") : new RegExp(inLine, "iu");
    this.#lineEncoding = isAscii ? "latin1" : "utf8";
  }

  /** False only if no string on this line of JSON holds the text. */
  mayBeOn(line: Uint8Array): boolean {
    return this.#linePattern.test(Buffer.from(line.buffer, line.byteOffset, line.length).toString(this.#lineEncoding));
  }

  snippetOfEntry(entry: Record<string, unknown>): string | undefined {
    for (const text of searchableTexts(entry)) {
      const snippet = this.snippetOf(text);
      if (snippet !== undefined) return snippet;
    }
    return undefined;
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
