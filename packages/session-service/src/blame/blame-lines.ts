import type { BlamedCommit, BlamedEdit, BlameQuestion, Listing, QueryOptions } from "@baton/session-catalog";
import { defaultSource, PARTS, type Service } from "../service.ts";
import { refuse } from "./refuse.ts";

/**
 * `file` is `FILE[:LINE[-LINE]]`. `commit` is any revision of the repository that the service is in, or a range `A..B`.
 * `staged` is what its next commit would change.
 */
export type BlameSubject = { file: string } | { commit: string } | { staged: true };

export interface BlameOptions extends Pick<QueryOptions, "onProgress" | "signal"> {
  /** Only this project's files and sessions. Otherwise every session counts, since it may have run in another clone. */
  confined?: boolean;
  /** False leaves hidden sessions out. */
  hidden?: false | "too";
}

export interface BlameRow {
  id: string;
  source: string;
  title: string;
  /** With a team: the role of the member whose session it is. */
  author?: string;
  /** With "commit", no edit of the session is among the lines: it committed them, and may not have written them. */
  evidence: "edit" | "commit";
  /** How many of the lines its edits wrote. With no edit, how many it committed that no session's edit explains. */
  lines: number;
  /** Of its weightiest edit, or else commit, as is `prompt`. */
  entryId: string;
  prompt: string;
  edits: BlamedEdit[];
  commits: BlamedCommit[];
}

export interface Blame extends Listing<BlameRow> {
  /** How many lines were asked about, or were added by the changes. */
  lines: number;
  /** How many commits were asked about. */
  commits: number;
  /** Says why there was nothing to look for. */
  note?: string;
}

/** The one subject among a user's options. Undefined if they name none, or several. */
export function blameSubject(options: { file?: string; commit?: string; staged?: boolean }): BlameSubject | undefined {
  const { file, commit, staged } = options;
  const subjects: BlameSubject[] = [
    ...(file ? [{ file }] : []),
    ...(commit === undefined ? [] : [{ commit }]),
    ...(staged ? [{ staged }] : []),
  ];
  return subjects.length === 1 ? subjects[0] : undefined;
}

/** The sessions that wrote some lines, best first, then those that only committed them. None where the evidence is weak. */
export async function blameLines(service: Service, subject: BlameSubject, options: BlameOptions = {}): Promise<Blame> {
  const { confined, hidden = "too", ...progress } = options;
  const { catalog } = service[PARTS];
  const { project } = catalog.locate(service.cwd);
  const filter = { project: confined ? service.cwd : undefined, source: defaultSource(service), hidden };
  const ask = async (question: BlameQuestion): Promise<Listing<BlameRow>> => {
    const { rows, ...rest } = await catalog.blame(question, { ...filter, ...progress });
    return { ...rest, rows: rows.map(rowOf) };
  };

  if ("file" in subject) {
    const { findOrigins, ...question } = await (await import("./file-question.ts")).fileQuestion(service, subject.file);
    if (confined && question.project !== project) refuse("That file is outside this project.");
    const lines = question.file.asked.filter(Boolean).length;
    const byEdits = await ask(question);
    // git blame can take long, so it runs only where edits leave lines unexplained.
    const origins = byEdits.rows.reduce((sum, row) => sum + row.lines, 0) < lines ? await findOrigins?.() : undefined;
    return { ...(origins?.length ? await ask({ ...question, origins }) : byEdits), lines, commits: 0 };
  }
  const { commitChanges, stagedChanges } = await import("./changes.ts");
  const changes = await ("commit" in subject ? commitChanges(service, subject.commit) : stagedChanges(service));
  if (changes.length === 0)
    return { rows: [], total: 0, problems: [], damaged: 0, lines: 0, commits: 0, note: "Nothing is staged." };
  return {
    ...(await ask({ changes, project })),
    lines: changes.flatMap(({ after }) => after).reduce((sum, { asked }) => sum + asked.filter(Boolean).length, 0),
    commits: changes.filter(({ commit }) => commit).length,
  };
}

function rowOf(session: Pick<BlameRow, "id" | "source" | "title" | "author" | "edits" | "commits">): BlameRow {
  const { id, source, title, author, edits, commits } = session;
  const evidence = edits.length > 0 ? "edit" : "commit";
  const places = evidence === "edit" ? edits : commits.flatMap(({ unexplained }) => unexplained);
  const lines = places.flatMap(({ ranges }) => ranges).reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const { entryId, prompt } = edits[0] ?? (commits[0] as BlamedCommit);
  return { id, source, title, author, evidence, lines, entryId, prompt, edits, commits };
}
