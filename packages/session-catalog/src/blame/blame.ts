import { bySeniority, type Placed } from "../lineage.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { authorsInCommit, authorsInFile } from "./authors.ts";
import { withBareLines } from "./bare-lines.ts";
import { claimsOn } from "./claims.ts";
import { type Committer, committerFinder } from "./committers.ts";
import { EDIT } from "./edit-flags.ts";
import { dropMovedLines } from "./moved-lines.ts";
import type { BlameChange, BlameFile, BlameQuestion, GitCommit } from "./question.ts";
import { type BlamedSession, Report } from "./report.ts";
import { type StoredEdit, storedEdits } from "./stored-edits.ts";
import { type BlameText, Target } from "./target.ts";

/** A removed line says less about a commit's author than a written one. */
const REMOVED_WORTH = 0.4;
/** Where edits explain this part of a commit's lines, to have committed them is no reason to be named. */
const EXPLAINED = 0.5;

interface Evidence {
  writes: StoredEdit[];
  removals: StoredEdit[];
  committersOf(commit: GitCommit): Committer[];
  project: string | undefined;
}

export function blame(database: Database, rows: IndexedRow[], question: BlameQuestion): BlamedSession[] {
  const { project } = question;
  const sessions = workers(rows);
  const edits = storedEdits(database, sessions);
  const evidence: Evidence = {
    writes: edits.filter(({ flags }) => !(flags & EDIT.removal)),
    removals: edits.filter(({ flags }) => flags & EDIT.removal),
    committersOf: committerFinder(database, sessions, project),
    project,
  };
  const report = new Report(database);
  if ("file" in question) blameFile(question, evidence, report);
  else for (const change of question.changes) blameChange(change, evidence, report);
  return report.sessions;
}

/** Each session under the agent that did its work. A call is shown at its entry, which a subagent has only in its holder. */
function workers(rows: IndexedRow[]): Map<number, Placed> {
  const sessions = bySeniority(rows.map((row) => ({ ...row, subagents: [] })));
  for (const placed of sessions.values()) {
    if (placed.source !== placed.row.source) placed.row = { ...placed.row, source: placed.source };
  }
  return sessions;
}

function blameFile(
  { file, origins = [] }: BlameFile,
  { writes, committersOf, project }: Evidence,
  report: Report,
): void {
  const target = new Target([file]);
  // A bracket that is asked about goes with the lines around it, so all of those need their authors.
  for (const line of target.lines) line.asked = true;
  const authors = authorsInFile(claimsOn(target, writes, project), project);
  const lineClaims = withBareLines(target.lines, authors);
  report.addEdits(authors, lineClaims);

  const claims = lineClaims.get(file) ?? [];
  const open = new Map<GitCommit, [BlameText, number][]>();
  for (const [at, commit] of origins.entries()) {
    if (commit && file.asked[at] && !claims[at] && !open.get(commit)?.push([file, at])) open.set(commit, [[file, at]]);
  }
  for (const [commit, lines] of open) {
    // Among lines that edits wrote, the odd one out was most likely typed.
    const brought = target.lines.filter(({ at }) => origins[at] === commit);
    if (brought.filter((line) => authors.has(line)).length >= brought.length * EXPLAINED) continue;
    for (const committer of committersOf(commit)) report.addCommit(committer, commit, lines);
  }
}

function blameChange(change: BlameChange, { writes, removals, committersOf, project }: Evidence, report: Report): void {
  const { commit } = change;
  const [after, before] = [new Target(change.after), new Target(change.before)];
  dropMovedLines(before, after);
  const claims = new Map([...claimsOn(after, writes, project), ...claimsOn(before, removals, project)]);
  for (const line of before.lines) line.weight *= REMOVED_WORTH;
  const changed = [...after.lines, ...before.lines].filter(({ asked }) => asked);
  const committers = commit ? committersOf(commit) : [];
  const { committed: time = Date.now(), authored = time } = commit ?? {};
  const authors = authorsInCommit(claims, changed, { time, authored, committers }, project);
  const lineClaims = withBareLines(after.lines, authors);
  report.addEdits(authors, lineClaims, commit);
  if (!commit || committers.length === 0) return;

  const open = change.after.flatMap((text) =>
    text.asked.flatMap((asked, at): [BlameText, number][] =>
      asked && !lineClaims.get(text)?.[at] ? [[text, at]] : [],
    ),
  );
  const writers = new Set(Array.from(authors.values(), ({ edit }) => edit.row));
  const isExplained = authors.size > 0 && authors.size >= changed.length * EXPLAINED;
  for (const one of committers) if (!isExplained || writers.has(one.row)) report.addCommit(one, commit, open);
}
