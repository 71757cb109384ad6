import { describeCause, systemCode } from "@baton/session-store";

/** Something that should hold sessions and cannot be read. */
export interface SourceProblem {
  /** A folder, file, database or archive. */
  place: string;
  cause: string;
  /** The way out, as a sentence. */
  remedy: string;
  /** Set if only this agent's sessions can be there. */
  agent?: string;
}

export const describeProblem = ({ place, cause, remedy }: SourceProblem): string =>
  `Cannot read ${place}: ${cause}\n${remedy}`;

const isSystemError = (error: unknown): boolean => /^E[A-Z]+$/.test(systemCode(error) ?? "");

/** The problem that a failure to read `place` is. */
export function problemAt(place: string, error: unknown): SourceProblem {
  const inner = error instanceof Error && isSystemError(error.cause) ? error.cause : error;
  // An error's message names the place too.
  const cause = (describeCause(inner).split(`${place}: `).at(-1) as string).replace(`${place} is`, "it is");
  if (/^E(ACCES|PERM)$/.test(systemCode(inner) ?? ""))
    return { place, cause, remedy: "Check who owns it and its folder; a run under sudo is the usual cause." };
  if (isSystemError(inner)) return { place, cause, remedy: "Check it and its disk, or move it away." };
  const remedy =
    "If a newer version of its agent wrote it, update Baton. If it is damaged, restore it or move it away.";
  return { place, cause, remedy };
}

export const unknownLayout = (place: string, cause: string): SourceProblem => ({
  place,
  cause,
  remedy: "Update Baton. Until then, keep a copy of it yourself.",
});
