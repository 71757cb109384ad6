import { decodeLine, type JsonObject } from "../json-line.ts";
import { isSpace, type Line } from "./line-splitter.ts";

/** A stretch of a damaged line: a whole record, or bytes that are lost. */
export interface Piece {
  start: number;
  end: number;
  record?: JsonObject;
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN = 0x7b;
const CLOSE = 0x7d;

/**
 * Splits a line that is not one record into the whole records on it and what lies between them. A crash leaves a torn
 * record or a run of NULs with the next write straight after, so whole records sit at the ends of NUL-free stretches.
 * `accepts` tells a record from an object that was nested inside a torn one.
 */
export function salvageLine(line: Line, accepts: (record: JsonObject) => boolean): Piece[] {
  const { bytes } = line;
  const pieces: Piece[] = [];
  const add = (piece: Piece): void => {
    const last = pieces.at(-1);
    if (!piece.record && last && !last.record) last.end = piece.end;
    else pieces.push(piece);
  };
  const whole = (start: number, end: number): Piece | undefined => {
    const record = end > start ? decodeLine(bytes.subarray(start, end), line.number) : undefined;
    return record && accepts(record) ? { start, end, record } : undefined;
  };

  for (let start = 0; start < bytes.length; ) {
    const nul = bytes.indexOf(0, start);
    const stop = nul === -1 ? bytes.length : nul;
    let end = stop;
    const fromEnd: Piece[] = [];
    for (;;) {
      while (start < end && isSpace(bytes[start])) start++;
      const piece = whole(start, objectEnd(bytes, start, end));
      if (!piece) break;
      add(piece);
      start = piece.end;
    }
    for (;;) {
      while (end > start && isSpace(bytes[end - 1])) end--;
      const piece = whole(objectStart(bytes, start, end), end);
      if (!piece) break;
      fromEnd.push(piece);
      end = piece.start;
    }
    if (end > start) add({ start, end });
    for (const piece of fromEnd.reverse()) add(piece);
    for (start = stop; bytes[start] === 0; ) start++;
    if (start > stop) add({ start: stop, end: start });
  }
  return pieces;
}

/** Just past the brace that closes the object at `start`, or `start` if there is none. */
function objectEnd(bytes: Uint8Array, start: number, end: number): number {
  if (bytes[start] !== OPEN) return start;
  let depth = 0;
  let inString = false;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === OPEN) depth++;
    else if (byte === CLOSE && --depth === 0) return at + 1;
  }
  return start;
}

/** The brace that opens the object ending at `end`, or `end` if there is none. */
function objectStart(bytes: Uint8Array, start: number, end: number): number {
  if (bytes[end - 1] !== CLOSE) return end;
  let depth = 0;
  let inString = false;
  for (let at = end - 1; at >= start; at--) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      let before = at - 1;
      while (before >= start && bytes[before] === BACKSLASH) before--;
      if ((at - before) % 2 === 1) inString = !inString;
    } else if (inString) continue;
    else if (byte === CLOSE) depth++;
    else if (byte === OPEN && --depth === 0) return at;
  }
  return end;
}
