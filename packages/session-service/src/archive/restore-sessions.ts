import type { Archive, SessionState } from "@baton/session-archive";
import { codeOf, messageOf, SessionServiceError } from "../errors.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import { type Service, userPath } from "../service.ts";
import { asListed, furthestStates, type ListedState } from "./archive-listing.ts";
import { familyOf } from "./archived-summary.ts";
import { chosenArchive, defaultArchive, knownArchives } from "./archives.ts";
import type { ArchiveChoice } from "./backup-sessions.ts";
import { findArchived } from "./find-archived.ts";
import type { RestoredSession, StateOptions } from "./restore-state.ts";

export interface RestoreOptions extends Pick<StateOptions, "damaged" | "into"> {
  /** A folder or a `postgres://` URL. By default, every archive that this machine has backed up to. */
  archive?: string;
  /** Only what the machine of this host name stored. */
  machine?: string;
  /** An earlier state of the one session, counted from 1 as `archivedStates` gives them. */
  state?: number;
  /** Projects that lie elsewhere on this machine. Their sessions go where the agents look for those of `to`. */
  map?: readonly { from: string; to: string }[];
  onProgress?: ArchiveChoice["onProgress"];
}

interface Stored extends ListedState {
  opened: Archive;
  state: SessionState;
}

/** Puts a session's files, or with `{ all: true }` every session's, where their agents look. Replaces no file. */
export function restoreSessions(
  service: Service,
  what: Ref | { all: true },
  options: RestoreOptions = {},
): Promise<RestoredSession[]> {
  return withArchives(service, options, async (all) => {
    const { restoreState } = await import("./restore-state.ts");
    const named = typeof what === "object" && "all" in what ? undefined : await findArchived(service, what, all);
    // Listed sessions first: where a damaged file was stored under another id, the good one takes the name.
    const chosen = named
      ? [...new Set(named.flatMap((session) => familyOf(session, all)))]
      : all.toSorted((a, b) => Number(!a.summary.source) - Number(!b.summary.source));
    const moves = (options.map ?? []).map(({ from, to }) => ({
      from: from.replace(/(?<=.)[/\\]+$/, ""),
      to: userPath(service, to),
    }));
    const results: RestoredSession[] = [];
    for (const session of chosen) {
      const state = options.state && session === named?.[0] ? await stateAt(session, options.state) : session.state;
      results.push(await restoreState(service, session.opened, state, { ...options, moves }));
      options.onProgress?.({ done: results.length, total: chosen.length });
    }
    for (const { from, to } of options.into ? [] : moves) await service.catalog.relink(from, to);
    return results;
  });
}

/** Every state of a session, from every machine, oldest first. */
export function archivedStates(
  service: Service,
  ref: Ref,
  options: Pick<RestoreOptions, "archive"> = {},
): Promise<SessionState[]> {
  return withArchives(service, options, async (all) =>
    distinctStates((await findArchived(service, ref, all))[0] as Stored),
  );
}

/** Leaves out a state that has the same bytes as the one before, as after a file was only touched. */
async function distinctStates(session: Stored): Promise<SessionState[]> {
  const contentOf = (state?: SessionState): string => `${state?.machine} ${state?.files.map(({ sha256 }) => sha256)}`;
  return (await session.opened.states(session)).filter((state, at, all) => contentOf(state) !== contentOf(all[at - 1]));
}

async function stateAt(session: Stored, number: number): Promise<SessionState> {
  const states = await distinctStates(session);
  const state = states[number - 1];
  if (state) return state;
  throw new SessionServiceError("not-archived", `That session has no state ${number}; its last is ${states.length}.`);
}

/** An archive that is out of reach is a warning, as long as another is there. */
async function withArchives<Result>(
  service: Service,
  { archive, machine }: Pick<RestoreOptions, "archive" | "machine">,
  use: (sessions: Stored[]) => Promise<Result>,
): Promise<Result> {
  const { openArchive } = await import("@baton/session-archive");
  const locations = archive === undefined ? knownArchives(service) : [(await chosenArchive(service, archive)).location];
  const archives: Archive[] = [];
  const failures: unknown[] = [];
  try {
    for (const location of locations) {
      const isOptional = locations.length > 1 && location === defaultArchive(service);
      await openArchive(location).then(
        (opened) => archives.push(opened),
        (error) => (isOptional && codeOf(error) === "no-archive") || failures.push(error),
      );
    }
    if (archives.length === 0) throw failures[0];
    for (const failure of failures) service.notify({ kind: "warning", message: messageOf(failure) });
    const stored: Stored[] = [];
    for (const opened of archives) {
      for (const state of await opened.sessions({ machine }))
        stored.push({ ...asListed(opened, state), opened, state });
    }
    return await use(furthestStates(stored));
  } finally {
    for (const opened of archives) await opened.close();
  }
}
