import type { BlamedEdit, Listing, QueryOptions } from "@baton/session-catalog";
import { SessionServiceError } from "../errors.ts";
import { defaultSource, PARTS, type Service } from "../service.ts";

/** `file` is `FILE[:LINE[-LINE]]`, and `commit` any revision of the repository that the service is in. */
export type BlameSubject = { file: string } | { commit: string };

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
  /** How many of the lines it wrote. */
  lines: number;
  /** Of its weightiest edit, as is `prompt`. */
  entryId: string;
  prompt: string;
  edits: BlamedEdit[];
}

export interface Blame extends Listing<BlameRow> {
  /** How many lines were asked about, or were added by the commit. */
  lines: number;
}

/** The sessions whose edits wrote some lines, best first. None where the evidence is weak. */
export async function blameLines(service: Service, subject: BlameSubject, options: BlameOptions = {}): Promise<Blame> {
  const { confined, hidden = "too", ...progress } = options;
  const question = await ("file" in subject
    ? (await import("./file-question.ts")).fileQuestion(service, subject.file)
    : (await import("./commit-question.ts")).commitQuestion(service, subject.commit));
  if (confined && question.project !== service[PARTS].catalog.locate(service.cwd).project) {
    throw new SessionServiceError("cannot-blame", "That file is outside this project.");
  }
  const filter = { project: confined ? service.cwd : undefined, source: defaultSource(service), hidden };
  const { rows, ...rest } = await service[PARTS].catalog.blame(question, { ...filter, ...progress });
  return {
    ...rest,
    rows: rows.map(({ id, source, title, edits }) => {
      const lines = edits.flatMap(({ ranges }) => ranges).reduce((sum, [first, last]) => sum + last - first + 1, 0);
      const { entryId, prompt } = edits[0] as BlamedEdit;
      return { id, source, title, lines, entryId, prompt, edits };
    }),
    lines: question.texts.reduce((sum, { asked }) => sum + asked.filter(Boolean).length, 0),
  };
}
