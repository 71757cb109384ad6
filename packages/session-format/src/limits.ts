import { SessionFormatError } from "./errors.ts";

const MAX_ENTRY_BYTES = 128 * 1024 * 1024;
const MAX_NESTING = 1000;

export function checkEntrySize(bytes: number, line?: number): void {
  if (bytes > MAX_ENTRY_BYTES) throw pastLimit("is larger than the limit of 128 MB for one entry", line);
}

/** Runs before JSON.parse, which would build a structure that nothing can then print or walk. */
export function checkNesting(json: string, line?: number): void {
  if (json.length <= 2 * MAX_NESTING) return;
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === '"') at = closingQuote(json, at);
    else if (char === "}" || char === "]") depth--;
    else if ((char === "{" || char === "[") && ++depth > MAX_NESTING) {
      throw pastLimit("is nested deeper than the JSON nesting limit of 1,000", line);
    }
  }
}

/** Where the JSON string that starts at `opening` ends, or the length of `json` if it is cut off. */
export function closingQuote(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); at !== -1; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json[before] === "\\") before--;
    if ((at - before) % 2 === 1) return at;
  }
  return json.length;
}

function pastLimit(how: string, line?: number): SessionFormatError {
  return new SessionFormatError("limit", `The entry${line ? ` on line ${line}` : ""} ${how}`);
}
