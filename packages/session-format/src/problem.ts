export type ProblemKind =
  | "torn-line"
  | "unreadable-line"
  | "fused-line"
  | "missing-id"
  | "missing-parent"
  | "parent-cycle"
  | "repeated-id"
  | "extra-header"
  | "damaged-header"
  | "newer-version"
  | "unknown-record";

/** Something a reader found wrong and worked around. */
export interface Problem {
  readonly kind: ProblemKind;
  /** Counted from 1, in the file that was read. */
  readonly line: number;
  /** A plain phrase without the line number. It never quotes session text. */
  readonly message: string;
  /** The entry at or just after the damage, when there is one. */
  readonly entryId?: string;
}
