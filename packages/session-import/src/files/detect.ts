import type { AgentAdapter } from "../adapter.ts";
import { topFields } from "./top-fields.ts";

const LINES_TRIED = 200;
const ARRAY_HEAD_BYTES = 4096;

/** The one field that `detect` gets for a file that is a JSON array. Its value is the start of the file. */
export const ARRAY_HEAD = "[]";

/** Whose file starts with `head`. The first record that an adapter knows decides, and it may be cut off. */
export function detectAgent(head: Uint8Array, agents: readonly AgentAdapter[]): AgentAdapter | undefined {
  const decoder = new TextDecoder();
  // The items of an array are no records of an agent that writes lines, however like them they look.
  if (/^\s*\[\s*\{/.test(decoder.decode(head.subarray(0, 64)))) {
    const fields = new Map([[ARRAY_HEAD, decoder.decode(head.subarray(0, ARRAY_HEAD_BYTES))]]);
    return agents.find((agent) => agent.detect?.(fields));
  }
  for (let start = 0, tried = 0; start < head.length && tried < LINES_TRIED; tried++) {
    const newline = head.indexOf(0x0a, start);
    const end = newline === -1 ? head.length : newline;
    const line = decoder.decode(head.subarray(start, end));
    // A lone first brace opens a record that is spread over lines.
    const isSpread = line.trim() === "{" && head.indexOf(0x7b) >= start;
    const fields = topFields(isSpread ? decoder.decode(head.subarray(start)) : line);
    // From the end, because Baton's own test, which comes first, is the loosest.
    const adapter = agents.findLast((agent) => agent.detect?.(fields));
    if (adapter) return adapter;
    start = end + 1;
  }
  return undefined;
}
