import type { Hit } from "@baton/session-catalog";
import type { Params } from "./route.ts";

/** Enough to tell one place of a word from another, and too little to put a secret in the browser's history. */
const NEAR_LETTERS = 4;

const lettersIn = (text: string): string[] => text.match(/[\p{L}\p{N}]/gu) ?? [];

/** What the page needs to show a hit: its entry, the matched words, and the letters on either side of the first. */
export function placeOf({ entryId, snippet, marks }: Hit): Params {
  const [first] = marks;
  if (!first) return { at: entryId };
  const before = lettersIn(snippet.slice(0, first[0])).slice(-NEAR_LETTERS);
  const after = lettersIn(snippet.slice(first[1])).slice(0, NEAR_LETTERS);
  const words = new Set(marks.map(([start, end]) => snippet.slice(start, end)));
  return { at: entryId, find: [...words].join("\n"), near: `${before.join("")},${after.join("")}` };
}

/** The end of the page's address for that place. */
export const fragmentOf = ({ at, find = "", near = "" }: Params): string =>
  at ? `#entry-${encodeURIComponent(at)}&${new URLSearchParams({ find, near })}` : "";
