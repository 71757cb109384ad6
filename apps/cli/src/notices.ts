import type { Problem } from "@baton/session-format";
import { describeProblem as describeUnread } from "@baton/session-import";
import type { Notice } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { counted } from "./ui/wording.ts";

const PROBLEMS_SHOWN = 3;

export const describeProblem = ({ line, message }: Problem): string => `line ${line}: ${message}`;

/** One line for each kind, since bookkeeping of one type can fill a file. */
export function describeNotes(notes: readonly Problem[]): string[] {
  const kinds = new Map<string, { first: Problem; more: number }>();
  for (const note of notes) {
    const { first = note, more = -1 } = kinds.get(note.message) ?? {};
    kinds.set(note.message, { first, more: more + 1 });
  }
  return Array.from(
    kinds.values(),
    ({ first, more }) => `Note: ${describeProblem(first)}${more > 0 ? ` (and ${more} more)` : ""}`,
  );
}

/** The service knows no commands, so the way out is added here. */
export function describeNotice(notice: Notice): string {
  switch (notice.kind) {
    case "warning":
      return notice.message;
    case "problem":
      return describeUnread(notice.problem);
    case "damage":
      return `${inBrief(notice.problems)}\nEverything readable is kept. For details: baton --check ${platform.shellWord(notice.path)}`;
    case "diverged": {
      const newer = notice.shown === "copy" ? "Baton" : notice.agent;
      return `This session has grown both in ${notice.agent} and in Baton. This is the newer work, from ${newer}.\nThe rest is another branch of it, and is in ${notice.other}`;
    }
    case "stale-copy":
      return `The ${notice.agent} original has grown since this copy was made.\nFor all of the session, give its id: ${notice.id}`;
  }
}

/** One line, however many problems there are. */
function inBrief(problems: readonly Problem[]): string {
  const damage = problems.filter(({ kind }) => kind !== "unknown-record");
  const unknown = problems.length - damage.length;
  const parts = damage.slice(0, PROBLEMS_SHOWN).map(describeProblem);
  if (damage.length > PROBLEMS_SHOWN) parts.push(`and ${damage.length - PROBLEMS_SHOWN} more`);
  if (unknown > 0) parts.push(`${counted(unknown, "record")} of an unknown type`);
  return parts.join(" | ");
}
