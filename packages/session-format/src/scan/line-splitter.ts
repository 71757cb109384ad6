import { concatBytes } from "../json-line.ts";
import { checkEntrySize } from "../limits.ts";

export interface Line {
  /** Without the line end, a byte order mark or outer spaces. Valid only until the callback returns. */
  bytes: Uint8Array;
  /** Counted from 1. */
  number: number;
  /** Where `bytes` starts in the input. */
  offset: number;
  /** False for a last line with no newline after it. */
  ended: boolean;
}

export const isSpace = (byte: number | undefined): boolean => byte === 0x20 || byte === 0x09 || byte === 0x0d;

/** Turns chunks of bytes into lines, leaving out blank ones. */
export class LineSplitter {
  readonly #onLine: (line: Line) => void;
  #carried: Uint8Array[] = [];
  #carriedSize = 0;
  #offset = 0;
  #number = 1;

  constructor(onLine: (line: Line) => void) {
    this.#onLine = onLine;
  }

  /** The caller may reuse `chunk` afterwards. */
  push(chunk: Uint8Array): void {
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end !== -1; end = chunk.indexOf(0x0a, start)) {
      this.#emit(chunk.subarray(start, end), true);
      start = end + 1;
    }
    if (start === chunk.length) return;
    this.#carriedSize += chunk.length - start;
    checkEntrySize(this.#carriedSize, this.#number);
    this.#carried.push(new Uint8Array(chunk.subarray(start)));
  }

  end(): void {
    if (this.#carriedSize > 0) this.#emit(new Uint8Array(), false);
  }

  #emit(tail: Uint8Array, ended: boolean): void {
    checkEntrySize(this.#carriedSize + tail.length, this.#number);
    let whole = tail;
    if (this.#carriedSize > 0) {
      whole = concatBytes([...this.#carried, tail]);
      this.#carried = [];
      this.#carriedSize = 0;
    }
    let start = whole[0] === 0xef && whole[1] === 0xbb && whole[2] === 0xbf ? 3 : 0;
    let end = whole.length;
    while (isSpace(whole[start])) start++;
    while (end > start && isSpace(whole[end - 1])) end--;
    if (end > start) {
      const bytes = end - start === whole.length ? whole : whole.subarray(start, end);
      this.#onLine({ bytes, number: this.#number, offset: this.#offset + start, ended });
    }
    this.#offset += whole.length + 1;
    this.#number++;
  }
}
