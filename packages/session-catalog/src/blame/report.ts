import type { CatalogRow } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { Authors } from "./authors.ts";
import type { LineClaims } from "./bare-lines.ts";
import type { Committer } from "./committers.ts";
import { EDIT } from "./edit-flags.ts";
import { promptFinder } from "./prompts.ts";
import type { GitCommit } from "./question.ts";
import type { Edit } from "./stored-edits.ts";
import type { BlameText } from "./target.ts";

/** The first and last number of each stretch of lines. */
type Ranges = [first: number, last: number][];

interface BlamedCall {
  /** The reply that made the call, or the entry that holds the subagent which did. */
  entryId: string;
  time?: Date;
  prompt: string;
  /** Where `prompt` is only a few words, the last one that said more. */
  earlierPrompt?: string;
}

/** What one entry did to one file. */
export interface BlamedEdit extends BlamedCall {
  file: string;
  /** The lines that it wrote. */
  ranges: Ranges;
  /** How many of a commit's removed lines it removed. */
  removed: number;
  /** The hash of the commit in which the lines have these numbers. */
  commit?: string;
}

/** A commit that a session made. That alone does not show who wrote its lines. */
export interface BlamedCommit extends BlamedCall, Pick<Committer, "matchedBy"> {
  hash: string;
  subject: string;
  /** Its lines that were asked about, and that no edit explains. */
  unexplained: { file: string; ranges: Ranges }[];
}

export type BlamedSession = CatalogRow & { edits: BlamedEdit[]; commits: BlamedCommit[] };

/** Gathers by session what was found in a file, or in each of some commits. */
export class Report {
  readonly #database: Database;
  readonly #promptAt: ReturnType<typeof promptFinder>;
  readonly #sessions = new Map<CatalogRow, { edits: Map<string, BlamedEdit>; commits: BlamedCommit[] }>();
  readonly #places = new Map<Edit, [position: number, entryId: string]>();
  /** Of what each session and each edit wrote. */
  readonly #weights = new Map<object, number>();
  /** The number of unexplained lines, by session and by commit. */
  readonly #committed = new Map<object, number>();

  constructor(database: Database) {
    this.#database = database;
    this.#promptAt = promptFinder(database);
  }

  addEdits(authors: Authors, lineClaims: LineClaims, commit?: GitCommit): void {
    for (const [text, claims] of lineClaims) {
      for (const [at, claim] of claims.entries()) {
        if (claim && text.asked[at]) extend(this.#blamed(claim.edit, text, commit).ranges, text.firstLine + at);
      }
    }
    for (const [{ text, at, weight }, { edit }] of authors) {
      if (!text.asked[at]) continue;
      const blamed = this.#blamed(edit, text, commit);
      blamed.removed += edit.flags & EDIT.removal ? 1 : 0;
      for (const holder of [blamed, edit.row]) raise(this.#weights, holder, weight);
    }
  }

  /** `lines` are the unexplained ones, each by its index in its text. */
  addCommit(committer: Committer, { hash, subject }: GitCommit, lines: [BlameText, number][]): void {
    const { row, session, position, entryId, time, matchedBy } = committer;
    const unexplained: BlamedCommit["unexplained"] = [];
    for (const [{ names, firstLine }, at] of lines) {
      const [file = ""] = names;
      if (unexplained.at(-1)?.file !== file) unexplained.push({ file, ranges: [] });
      extend(unexplained.at(-1)?.ranges ?? [], firstLine + at);
    }
    const call = { entryId, time: dateOf(time), ...this.#promptAt(session, position) };
    const blamed = { hash, subject, matchedBy, unexplained, ...call };
    this.#foundOf(row).commits.push(blamed);
    for (const holder of [blamed, row]) raise(this.#committed, holder, lines.length);
  }

  /** Best first. Whoever only committed comes after all who wrote. */
  get sessions(): BlamedSession[] {
    const bestFirst = (a: object, b: object): number =>
      (this.#weights.get(b) ?? -1) - (this.#weights.get(a) ?? -1) ||
      (this.#committed.get(b) ?? 0) - (this.#committed.get(a) ?? 0);
    return [...this.#sessions]
      .sort(([a], [b]) => bestFirst(a, b))
      .map(([row, { edits, commits }]) => ({
        ...row,
        edits: [...edits.values()].sort(bestFirst),
        commits: commits.sort(bestFirst),
      }));
  }

  #foundOf(row: CatalogRow): { edits: Map<string, BlamedEdit>; commits: BlamedCommit[] } {
    const found = this.#sessions.get(row) ?? { edits: new Map(), commits: [] };
    this.#sessions.set(row, found);
    return found;
  }

  #blamed(edit: Edit, { names: [file = ""] }: BlameText, commit?: GitCommit): BlamedEdit {
    const sql = "SELECT json_array(position, entry) FROM edits WHERE rowid = ?";
    const [position, entryId] = this.#places.get(edit) ?? this.#database.json<[number, string]>(sql, edit.rowid);
    this.#places.set(edit, [position, entryId]);
    const { edits } = this.#foundOf(edit.row);
    const key = `${entryId} ${commit?.hash} ${file}`;
    const blamed = edits.get(key) ?? {
      ...{ entryId, time: dateOf(edit.time), file, ranges: [], removed: 0, commit: commit?.hash },
      ...this.#promptAt(edit.session, position),
    };
    edits.set(key, blamed);
    // An edit that is asked about only for a bracket still wrote it.
    raise(this.#weights, edit.row, 0);
    return blamed;
  }
}

const dateOf = (time: number): Date | undefined => (time ? new Date(time) : undefined);

function raise(sums: Map<object, number>, holder: object, amount: number): void {
  sums.set(holder, (sums.get(holder) ?? 0) + amount);
}

function extend(ranges: Ranges, number: number): void {
  const last = ranges.at(-1);
  if (last?.[1] === number - 1) last[1] = number;
  else ranges.push([number, number]);
}
