import type { Archive, SessionState } from "@baton/session-archive";
import type { SourceProblem } from "@baton/session-import";
import { archiveProblem, damagedStates, failureOf, type KnownArchives } from "./archive-problems.ts";
import { furthestStates, type ListedState, locatorOf, withoutSuperseded, writerLocatorOf } from "./listed-state.ts";

/** A session's current state, in an archive that is open. */
export type OpenedState = ListedState &
  SessionState & {
    opened: Archive;
    /** The latest that each other machine stored of it. */
    others?: OpenedState[];
  };

/** Hands `use` each session's furthest state in these archives, and what could not be read. A single one throws. */
export async function withStates<Result>(
  known: KnownArchives,
  { locations, machine }: { locations: readonly string[]; machine?: string },
  use: (states: OpenedState[], problems: SourceProblem[]) => Promise<Result>,
): Promise<Result> {
  const [{ openArchive }, { summarizedStates }] = await Promise.all([
    import("@baton/session-archive"),
    import("./archived-summary.ts"),
  ]);
  const archives: Archive[] = [];
  const all: OpenedState[][] = [];
  const behind: OpenedState[][] = [];
  const problems: SourceProblem[] = [];
  try {
    for (const location of locations) {
      try {
        const opened = await openArchive(location, known.access?.(true));
        archives.push(opened);
        const { states, others, damaged } = await summarizedStates(opened, machine);
        all.push(states.map((state) => ({ ...state, archive: opened.location, opened })));
        behind.push(others.map((state) => ({ ...state, archive: opened.location, opened })));
        if (damaged > 0) problems.push(damagedStates(opened.location, damaged));
      } catch (error) {
        if (locations.length === 1) throw failureOf(known, location, error);
        const problem = archiveProblem(known, location, error);
        if (problem) problems.push(problem);
      }
    }
    const furthest = furthestStates(all.flat());
    for (const other of furthestStates([...all, ...behind].flat(), writerLocatorOf).values()) {
      const session = furthest.get(locatorOf(other));
      if (session && session.writer !== other.writer) session.others = [...(session.others ?? []), other];
    }
    return await use(withoutSuperseded([...furthest.values()]), problems);
  } finally {
    for (const opened of archives) await opened.close();
  }
}
