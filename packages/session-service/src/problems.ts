import { dirname } from "node:path";
import { problemUnlessAbsent, type SourceProblem } from "@baton/session-import";

/** A folder's problem stands for those inside it. */
export function onePerPlace(problems: SourceProblem[]): SourceProblem[] {
  const byPlace = new Map(problems.map((problem) => [problem.place, problem]));
  const isInside = (path: string): boolean =>
    dirname(path) !== path && (byPlace.has(dirname(path)) || isInside(dirname(path)));
  return [...byPlace.values()].filter(({ place }) => !isInside(place));
}

/** An agent may delete a file between its being listed and read, which is no problem. */
export function noteProblem(problems: SourceProblem[], place: string, error: unknown): void {
  const problem = problemUnlessAbsent(place, error);
  if (problem) problems.push(problem);
}
