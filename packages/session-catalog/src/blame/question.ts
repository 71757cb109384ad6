import type { BlameText } from "./target.ts";

/** A commit as the repository has it. */
export interface GitCommit {
  hash: string;
  subject: string;
  body: string;
  /** When it was first made, which a rebase or an amendment leaves as it is. */
  authored: number;
  committed: number;
}

/** A commit's hunks, or without `commit` the staged ones. */
export interface BlameChange {
  /** As they became, with the added lines asked about. */
  after: BlameText[];
  /** As they were, with the removed lines asked about. */
  before: BlameText[];
  commit?: GitCommit;
}

/** A file. `origins` has for each line the commit that it came with. */
export interface BlameFile {
  file: BlameText;
  origins?: (GitCommit | undefined)[];
}

/** `project` is the main folder of the repository that the lines are from. */
export type BlameQuestion = (BlameFile | { changes: BlameChange[] }) & { project?: string };
