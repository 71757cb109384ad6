/** A stretch of text that holds a secret. */
export interface Hit {
  kind: string;
  start: number;
  end: number;
  /** What to look for in the rest of the session, when that is not the stretch itself. */
  values?: string[];
  /** Only the value's look gave its kind, which gives way to one that a name elsewhere gives. */
  isGuess?: boolean;
  /** It may as well be an id, a word or code. A share masks it all the same. */
  isDoubtful?: boolean;
}

/**
 * Source for "a word starts here". A letter or digit may come first if it ends an escape: text in a session is often
 * JSON or a URL that was printed and not decoded.
 */
export const WORD_START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|\\u[0-9a-fA-F]{4}|%[0-9A-Fa-f]{2}|\[[0-9;]{0,12}[mK])`;

/** The hit on a group of a match. The pattern needs the `d` flag. */
export function hitOn(kind: string, match: RegExpExecArray, group: number): Hit {
  const [start, end] = (match.indices as RegExpIndicesArray)[group] as [number, number];
  return { kind, start, end };
}

export function shifted(hit: Hit, by: number): Hit {
  return { ...hit, start: hit.start + by, end: hit.end + by };
}

export function valuesOf(hit: Hit, text: string): string[] {
  return hit.values ?? [text.slice(hit.start, hit.end)];
}
