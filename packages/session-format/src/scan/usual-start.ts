import { encodeText } from "../json-line.ts";

interface Place {
  type: string;
  id: string;
  parentId: string | null;
}

const TYPE = encodeText('{"type":"');
const ID = encodeText('","id":"');
const PARENT = encodeText('","parentId":"');
const NO_PARENT = encodeText('","parentId":null,');
const END = encodeText('",');
const MAX_WORD_BYTES = 64;
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w-]/.test(String.fromCharCode(byte))));

/**
 * An entry's place, if its line starts `{"type":"…","id":"…","parentId":…,` with plain words. It works on the bytes
 * and reuses the id of the entry above: decoding and matching left a kilobyte of garbage for each line.
 */
export function usualStart(line: Uint8Array, idAbove: string | undefined): Place | undefined {
  const typeEnd = wordAfter(line, 0, TYPE);
  const idEnd = typeEnd && wordAfter(line, typeEnd, ID);
  if (!idEnd) return undefined;
  const parentEnd = wordAfter(line, idEnd, PARENT);
  if (!(parentEnd ? holds(line, parentEnd, END) : holds(line, idEnd, NO_PARENT))) return undefined;
  return {
    type: wordAt(line, TYPE.length, typeEnd, "message"),
    id: wordAt(line, typeEnd + ID.length, idEnd),
    parentId: parentEnd ? wordAt(line, idEnd + PARENT.length, parentEnd, idAbove) : null,
  };
}

function holds(line: Uint8Array, start: number, expected: Uint8Array): boolean {
  for (let at = 0; at < expected.length; at++) if (line[start + at] !== expected[at]) return false;
  return true;
}

/** Where the word ends that follows `lead`, or 0 if either is missing. */
function wordAfter(line: Uint8Array, start: number, lead: Uint8Array): number {
  if (!holds(line, start, lead)) return 0;
  const first = start + lead.length;
  const limit = Math.min(line.length, first + MAX_WORD_BYTES);
  let end = first;
  while (end < limit && IS_WORD_BYTE[line[end] as number]) end++;
  return end > first ? end : 0;
}

function wordAt(line: Uint8Array, start: number, end: number, likely = ""): string {
  let same = likely.length === end - start;
  for (let at = start; same && at < end; at++) same = line[at] === likely.charCodeAt(at - start);
  if (same) return likely;
  const codes = new Array<number>(end - start);
  for (let at = start; at < end; at++) codes[at - start] = line[at] as number;
  return String.fromCharCode(...codes);
}
