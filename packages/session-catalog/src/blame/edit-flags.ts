/** The bits of the `flags` column of the `edits` table. */
export const EDIT = {
  /** The text is from before the edit, and its changed lines were removed. */
  removal: 1,
  /** It wrote a whole file, and so may only repeat lines that were there. */
  wholeFile: 2,
  /** It may have been applied in several places. */
  everywhere: 4,
  /** It may start, or end, inside a line. */
  openStart: 8,
  openEnd: 16,
} as const;
