import type { CatalogRow } from "./row.ts";

/** Whether two rows with one id are one session: the same agent's, or an original and Baton's copy of it. */
export function isSameSession(a: CatalogRow, b: CatalogRow): boolean {
  const [own, ...more] = [a, b].filter((row) => row.source === "baton");
  // Two of Baton's own files can each hold work, so neither hides the other.
  if (more.length > 0) return false;
  return own ? own.origin !== undefined || a.created === b.created : a.source === b.source;
}
