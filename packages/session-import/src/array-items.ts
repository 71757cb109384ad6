import type { Chunks } from "./reader-input.ts";

const [QUOTE, BACKSLASH, COMMA, SPACE, LF, CR] = Buffer.from('"\\, \n\r');
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from("[]{}");

/**
 * Passes on a file that is a JSON array with each item on a line of its own, and any other file as it is. Every byte
 * keeps its offset, so an item can be read again from the file.
 */
export function itemsOnLines(chunks: Chunks): Chunks {
  async function* lines(): AsyncGenerator<Uint8Array> {
    const splitter = new ItemSplitter();
    for await (const chunk of chunks) yield splitter.take(chunk);
  }
  return Object.assign(lines(), { reread: chunks.reread });
}

class ItemSplitter {
  /** 0 outside the array, and -1 once the file has proved to be none. */
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  take(chunk: Uint8Array): Uint8Array {
    if (this.#depth < 0) return chunk;
    const copy = new Uint8Array(chunk);
    for (let at = 0; at < copy.length && this.#depth >= 0; at++) {
      const byte = copy[at];
      if (this.#isEscaped) this.#isEscaped = false;
      else if (byte === BACKSLASH) this.#isEscaped = this.#isInString;
      else if (byte === QUOTE) this.#isInString = !this.#isInString;
      else if (!this.#isInString) copy[at] = this.#outsideString(byte) as number;
    }
    return copy;
  }

  #outsideString(byte: number | undefined): number | undefined {
    if (this.#depth === 0) {
      if (byte === OPEN_OBJECT) this.#depth = -1;
      if (byte === OPEN_ARRAY) this.#depth = 1;
      return byte === OPEN_ARRAY ? SPACE : byte;
    }
    if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) this.#depth++;
    if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) this.#depth--;
    if (this.#depth === 0 || (this.#depth === 1 && byte === COMMA)) return LF;
    return byte === LF || byte === CR ? SPACE : byte;
  }
}
