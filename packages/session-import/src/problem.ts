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

/** The problem that a failure to read `place` is. */
export function problemAt(place: string, error: unknown): SourceProblem {
  const inner = error instanceof Error && systemCode(error.cause) ? error.cause : error;
  const code = systemCode(inner);
  const remedy =
    code === "EACCES" || code === "EPERM"
      ? "Check who owns it and its folder; a run under sudo is the usual cause."
      : code
        ? "Check it and its disk, or move it away."
        : "If a newer version of its agent wrote it, update Baton. If it is damaged, restore it or move it away.";
  return { place, cause: describeCause(inner).replace(`${place}: `, "").replace(`${place} is`, "it is"), remedy };
}

export const unknownLayout = (place: string, cause: string): SourceProblem => ({
  place,
  cause,
  remedy: "Update Baton. Until then, keep a copy of it yourself.",
});
