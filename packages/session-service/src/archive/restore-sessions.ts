import type { SessionState } from "@baton/session-archive";
import {
  familyFinder,
  locatorOf,
  type OpenedState,
  type RestoredSession,
  sessionIdOf,
  withStates,
  writerLocatorOf,
} from "@baton/session-backup";
import { platform } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import { notifyProblems, type Service } from "../service.ts";
import { archivesToAsk, knownArchives } from "./archives.ts";
import type { ArchiveChoice } from "./backup-sessions.ts";
import { takeMarks } from "./exchange-marks.ts";
import { findArchived } from "./find-archived.ts";
import { type RestorerOptions, restorerFor } from "./restorer.ts";

export interface RestoreOptions extends RestorerOptions {
  /** A folder or a `postgres://` URL. By default, every archive that this machine has backed up to. */
  archive?: string;
  /** Only what the machine of this host name stored. */
  machine?: string;
  /** An earlier state of the one session, counted from 1 as `archivedStates` gives them. */
  state?: number;
  onProgress?: ArchiveChoice["onProgress"];
}

/**
 * Puts a session's files, or with `{ all: true }` every session's, where their agents look for those of this machine's
 * clone, and lengthens the files that the archived ones continue. An archive that cannot be read is a `problem` notice.
 */
export function restoreSessions(
  service: Service,
  what: Ref | { all: true },
  options: RestoreOptions = {},
): Promise<RestoredSession[]> {
  return withArchivedStates(service, options, async (all) => {
    const isAll = typeof what === "object" && "all" in what;
    const named = isAll ? undefined : (await findArchived(service, what, all)).map((one) => asNamed(one, what));
    // Listed sessions first: where a damaged file was stored under another id, the good one takes the name.
    const chosen = named
      ? [...new Set(withoutReplaced(service, named).flatMap(familyFinder(all)))]
      : withoutReplaced(service, all).toSorted((a, b) => Number(!a.summary.source) - Number(!b.summary.source));
    const restorer = await restorerFor(service, chosen, options);
    const results: RestoredSession[] = [];
    for (const session of chosen) {
      const state = options.state && session === named?.[0] ? await stateAt(session, options.state) : session;
      results.push(await restorer.restore(session, state));
      options.onProgress?.({ done: results.length, total: chosen.length });
    }
    await restorer.finish();
    const ids = new Set(chosen.map(sessionIdOf));
    for (const archive of new Set(options.into ? [] : chosen.map(({ opened }) => opened)))
      notifyProblems(service, (await takeMarks(service, archive, ids)).problems);
    return results;
  });
}

/** A REF can name what one machine stored of a session. */
function asNamed(session: OpenedState, ref: Ref): OpenedState {
  const locator = typeof ref === "string" ? ref : ref.locator;
  return session.others?.find((other) => writerLocatorOf(other) === locator) ?? session;
}

/** Where a file was begun anew, only the latest session can go back to its place. */
function withoutReplaced(service: Service, all: OpenedState[]): OpenedState[] {
  const fileOf = ({ machine, summary }: OpenedState): string => `${machine} ${summary.locator}`;
  const anew = all
    .filter((state) => state.id !== sessionIdOf(state))
    .sort((a, b) => a.storedAt.localeCompare(b.storedAt));
  const latest = new Map(anew.map((state) => [fileOf(state), state]));
  return all.filter((state) => {
    if ((latest.get(fileOf(state)) ?? state) === state) return true;
    const message = `A later session took the place of ${locatorOf(state)}. To get it: baton restore ${platform.shellWord(locatorOf(state))} --into DIR`;
    service.notify({ kind: "warning", message });
    return false;
  });
}

/** Every state of a session, from every machine, oldest first. */
export function archivedStates(
  service: Service,
  ref: Ref,
  options: Pick<RestoreOptions, "archive"> = {},
): Promise<SessionState[]> {
  return withArchivedStates(service, options, async (all) =>
    distinctStates((await findArchived(service, ref, all))[0] as OpenedState),
  );
}

/** Leaves out a state that has the same bytes as the one before, as after a file was only touched. */
async function distinctStates(session: OpenedState): Promise<SessionState[]> {
  const contentOf = (state?: SessionState): string => `${state?.machine} ${state?.files.map(({ sha256 }) => sha256)}`;
  return (await session.opened.states(session)).filter((state, at, all) => contentOf(state) !== contentOf(all[at - 1]));
}

async function stateAt(session: OpenedState, number: number): Promise<SessionState> {
  const states = await distinctStates(session);
  const state = states[number - 1];
  if (state) return state;
  throw new SessionServiceError("not-archived", `That session has no state ${number}; its last is ${states.length}.`);
}

async function withArchivedStates<Result>(
  service: Service,
  { archive, machine }: Pick<RestoreOptions, "archive" | "machine">,
  use: (sessions: OpenedState[]) => Promise<Result>,
): Promise<Result> {
  const locations = await archivesToAsk(service, archive);
  return withStates(knownArchives(service), { locations, machine }, (states, problems) => {
    notifyProblems(service, problems);
    return use(states);
  });
}
