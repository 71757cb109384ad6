import type { BlamedCommit, BlamedEdit, CatalogRow } from "@baton/session-catalog";
import type { BlameRow } from "../blame/blame-lines.ts";
import type { ListedWayOut, OutgoingText } from "../way-out/way-out.ts";
import { type Answer, authorOf, handleOf, own, stretch } from "./answer.ts";

const SHOWN = { edits: 4, commits: 2, files: 4, ranges: 10 };
const PROMPT_LENGTH = 500;

/** A row of blame as a model may see it. None for a session that cannot be read. */
export function blamedSession(row: CatalogRow, found: BlameRow, way: ListedWayOut): Answer[] {
  if (way.title === undefined) return [];
  const callOf = ({ entryId, prompt, earlierPrompt }: BlamedEdit | BlamedCommit): Answer => ({
    entryId: way.text(entryId, "id"),
    prompt: shortened(way.text(prompt)),
    earlierPrompt: earlierPrompt === undefined ? undefined : shortened(way.text(earlierPrompt)),
    read: { id: way.text(handleOf(row), "id"), at: way.text(entryId, "id") },
  });
  const placeOf = ({ file, ranges }: Pick<BlamedEdit, "file" | "ranges">): Answer => ({
    file: way.text(file),
    ranges: ranges.slice(0, SHOWN.ranges),
  });
  const answer: Answer = {
    ...{ id: way.text(row.id, "id"), source: way.text(row.source), author: authorOf(row), title: way.title },
    ...{ evidence: own(found.evidence), lines: found.lines },
    edits: found.edits.slice(0, SHOWN.edits).map((edit) => ({
      ...placeOf(edit),
      commit: edit.commit === undefined ? undefined : way.text(edit.commit, "id"),
      ...callOf(edit),
    })),
    commits: found.commits.slice(0, SHOWN.commits).map((commit) => ({
      hash: way.text(commit.hash, "id"),
      subject: shortened(way.text(commit.subject)),
      matchedBy: own(commit.matchedBy),
      unexplained: commit.unexplained.slice(0, SHOWN.files).map(placeOf),
      ...callOf(commit),
    })),
  };
  return [answer];
}

const shortened = (whole: OutgoingText): OutgoingText =>
  whole.length > PROMPT_LENGTH ? own(`${stretch(whole, 0, PROMPT_LENGTH)}…`) : whole;
