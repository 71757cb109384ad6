import type { AgentAdapter } from "../adapter.ts";
import { topFields } from "./top-fields.ts";

const LINES_TRIED = 200;

/** Whose file starts with `head`. The first record that an adapter knows decides, and it may be cut off. */
export function detectAgent(head: Uint8Array, agents: readonly AgentAdapter[]): AgentAdapter | undefined {
  const decoder = new TextDecoder();
  // No agent writes its records as one array.
  if (/^\s*\[\s*\{/.test(decoder.decode(head.subarray(0, 64)))) return undefined;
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
