import type { CatalogRow } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { type Authors, authorsInCommit, authorsInFile } from "./authors.ts";
import { withBareLines } from "./bare-lines.ts";
import { claimsOn } from "./claims.ts";
import { EDIT } from "./edit-flags.ts";
import { dropMovedLines } from "./moved-lines.ts";
import { promptFinder } from "./prompts.ts";
import { type Edit, storedEdits } from "./stored-edits.ts";
import { type BlameText, Target } from "./target.ts";

export interface BlameQuestion {
  /** A file, or the hunks of a commit as they became. */
  texts: BlameText[];
  /** For a commit: its time, and its hunks as they were, with the removed lines asked about. */
  commit?: { time: number; before: BlameText[] };
  /** The main folder of the repository that they are from. */
  project?: string;
}

/** What one entry did to one file. */
export interface BlamedEdit {
  /** The reply that made the edit, or the entry that holds the subagent which did. */
  entryId: string;
  time?: Date;
  file: string;
  /** The first and last number of each stretch of lines that it wrote. */
  ranges: [first: number, last: number][];
  /** How many of a commit's removed lines it removed. */
  removed: number;
  prompt: string;
  /** Where `prompt` is only a few words, the last one that said more. */
  earlierPrompt?: string;
}

type BlamedSession = CatalogRow & { edits: BlamedEdit[] };

/** A removed line says less about a commit's author than a written one. */
const REMOVED_WORTH = 0.4;

export function blame(
  database: Database,
  rows: IndexedRow[],
  { texts, commit, project }: BlameQuestion,
): BlamedSession[] {
  const edits = storedEdits(database, rows);
  const removals = edits.filter(({ flags }) => flags & EDIT.removal);
  const writes = edits.filter(({ flags }) => !(flags & EDIT.removal));
  const after = new Target(texts);
  const before = new Target(commit?.before ?? []);
  if (commit) dropMovedLines(before, after);
  // A bracket that is asked about goes with the lines around it, so in a file all of those need their authors.
  else for (const line of after.lines) line.asked = true;
  const claims = claimsOn(after, writes, project);
  if (!commit) return report(database, after, authorsInFile(claims, project));

  for (const [line, all] of claimsOn(before, removals, project)) claims.set(line, all);
  for (const line of before.lines) line.weight *= REMOVED_WORTH;
  const changed = [...after.lines, ...before.lines].filter(({ asked }) => asked);
  return report(database, after, authorsInCommit(claims, changed, commit.time, project));
}

function report(database: Database, after: Target, authors: Authors): BlamedSession[] {
  const promptAt = promptFinder(database);
  const sessions = new Map<CatalogRow, Map<string, BlamedEdit>>();
  const weights = new Map<object, number>();
  const places = new Map<Edit, [position: number, entryId: string]>();
  const blamed = (edit: Edit, { names: [file = ""] }: BlameText, weight: number): BlamedEdit => {
    const sql = "SELECT json_array(position, entry) FROM edits WHERE rowid = ?";
    const [position, entryId] = places.get(edit) ?? database.json<[number, string]>(sql, edit.rowid);
    places.set(edit, [position, entryId]);
    const edits = sessions.get(edit.row) ?? new Map<string, BlamedEdit>();
    const time = edit.time ? new Date(edit.time) : undefined;
    const key = `${entryId} ${file}`;
    const one = edits.get(key) ?? { entryId, time, file, ranges: [], removed: 0, ...promptAt(edit.session, position) };
    sessions.set(edit.row, edits.set(key, one));
    for (const holder of [one, edit.row]) weights.set(holder, (weights.get(holder) ?? 0) + weight);
    return one;
  };

  for (const [text, claims] of withBareLines(after.lines, authors)) {
    for (const [at, claim] of claims.entries()) {
      if (!claim || !text.asked[at]) continue;
      const { ranges } = blamed(claim.edit, text, 0);
      const [last, number] = [ranges.at(-1), text.firstLine + at];
      if (last?.[1] === number - 1) last[1] = number;
      else ranges.push([number, number]);
    }
  }
  for (const [{ text, at, weight }, { edit }] of authors) {
    if (text.asked[at]) blamed(edit, text, weight).removed += edit.flags & EDIT.removal ? 1 : 0;
  }
  const heaviestFirst = (a: object, b: object): number => (weights.get(b) ?? 0) - (weights.get(a) ?? 0);
  return [...sessions]
    .sort(([a], [b]) => heaviestFirst(a, b))
    .map(([row, edits]) => ({ ...row, edits: [...edits.values()].sort(heaviestFirst) }));
}
