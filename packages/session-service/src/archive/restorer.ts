import type { SessionState } from "@baton/session-archive";
import {
  isInPlace,
  isWritten,
  type OpenedState,
  type RestoredSession,
  restoreState,
  sessionIdOf,
  storageIdOf,
} from "@baton/session-backup";
import { movedPath } from "@baton/session-catalog";
import type { RestoredTranscript } from "@baton/session-import";
import { platform, samePath } from "@baton/session-store";
import { findProgram } from "../programs.ts";
import { PARTS, placesOf, type Service, userPath } from "../service.ts";
import { folderFinder } from "./folder-here.ts";

export interface RestorerOptions {
  /** Where an original was damaged after a good backup, takes the damaged file. */
  damaged?: boolean;
  /** Writes the files under `<into>/<agent>`, and leaves the agents' folders alone. */
  into?: string;
  /** Says by hand where projects lie on this machine. Their sessions go where the agents look for those of `to`. */
  map?: readonly { from: string; to: string }[];
  /** Files a session that has no folder on this machine under the current one, where a resume would go on. */
  orElseHere?: boolean;
}

/** Puts sessions back one at a time. */
export interface Restorer {
  restore(session: OpenedState, state: SessionState): Promise<RestoredSession>;
  /** Tells Baton and the agents where those sessions are now. */
  finish(): Promise<void>;
}

/** A session that was compressed where it lies is still the one that the archive has. */
const PACKED = /\.(gz|zst)$/;

export async function restorerFor(
  service: Service,
  chosen: readonly OpenedState[],
  options: RestorerOptions,
): Promise<Restorer> {
  const { catalog } = service[PARTS];
  const places = placesOf(service);
  const how = { places, agents: service.agents, damaged: options.damaged };
  if (options.into) {
    const into = userPath(service, options.into);
    return { restore: (session, state) => restoreState(session, { ...how, into }, state), async finish() {} };
  }

  const snapshot = await catalog.sync();
  const folders = await folderFinder(service, snapshot, chosen);
  const present = new Map<string, { locator: string; modified: Date }[]>();
  for (const item of snapshot.inventory().rows) {
    const name = `${item.agent}/${storageIdOf(item)}`;
    present.set(name, [...(present.get(name) ?? []), { locator: item.locator, modified: (item.row ?? item).modified }]);
  }
  const moves = (options.map ?? []).map(({ from, to }) => ({
    from: from.replace(/(?<=.)[/\\]+$/, ""),
    to: userPath(service, to),
  }));
  const unused = new Set(moves);
  /** The folder that each recorded one turned out to be. */
  const found: [cwd: string, folder: string][] = [];
  const written = new Map<string, (RestoredTranscript & Pick<RestoredSession, "notes">)[]>();

  /** OLD can be the folder that the session recorded, or the one that either machine has relinked it to. */
  function mappedFolder({ summary: { cwd, movedTo } }: OpenedState): string | undefined {
    for (const name of moves.length > 0 ? [cwd, movedTo, catalog.locate(cwd).movedTo] : []) {
      const used = moves.filter((move) => name && (name === move.from || movedPath(name, [move]) !== name));
      for (const move of used) unused.delete(move);
      if (name && used.length > 0) return movedPath(name, moves);
    }
    return undefined;
  }

  return {
    async restore(session, state) {
      const { agent, machine, summary } = session;
      const { cwd, source, title } = summary;
      const id = sessionIdOf(session);
      const modified = Date.parse(summary.modified);
      const mapped = mappedFolder(session);
      const known = mapped ?? folders.folderOf(session);
      const folder = known ?? (options.orElseHere ? service.cwd : cwd);
      const copies = present.get(`${agent}/${id}`) ?? [];
      const packed = copies.find((copy) => PACKED.test(copy.locator) && +copy.modified >= modified);
      if (packed && source && !PACKED.test(summary.locator)) {
        const files = [{ path: packed.locator, outcome: "same" as const }];
        return { id, source, title, machine, files, hasDamaged: false, commands: [], apart: [], notes: [] };
      }
      // A second file with an id has a place of its own, and so has a session that the user files by hand.
      const isFiledAnew = mapped !== undefined && (await hasProjectFolders(service, agent));
      const here = isFiledAnew || session.id !== id ? [] : copies.map(({ locator }) => locator);
      const result = await restoreState(session, { ...how, here, folderNow: () => folder }, state);
      const [transcript] = result.files;
      if (!transcript || !source || !isInPlace(transcript)) return result;
      const isMoved = !samePath(folder, cwd);
      if (isMoved && cwd && known) found.push([cwd, folder]);
      if (!isWritten(transcript) || summary.partOf) return result;
      const { notes } = result;
      if (known === undefined && !isMoved)
        notes.push(
          `Found no folder here for ${cwd}. To name one, restore again with --map ${platform.shellWord(`${cwd}=NEW`)}`,
        );
      const one = { id, path: transcript.path, modified, isMoved, notes };
      if (!written.get(agent)?.push(one)) written.set(agent, [one]);
      return result;
    },

    async finish() {
      for (const { from } of unused)
        service.notify({
          kind: "warning",
          message: `None of these sessions ran in ${from}, so its map placed no file.`,
        });
      for (const { from, to } of moves) await catalog.relink(from, to);
      await folders.remember(found);
      for (const adapter of service.agents) {
        const sessions = written.get(adapter.name);
        const rules = sessions && (await adapter.storage?.());
        if (!sessions || (rules?.program && !findProgram(service, rules.program))) continue;
        sessions[0]?.notes.push(...((await rules?.afterRestore?.(sessions, places)) ?? []));
      }
    },
  };
}

async function hasProjectFolders({ agents }: Service, agent: string): Promise<boolean> {
  return (await agents.find(({ name }) => name === agent)?.storage?.())?.projectFolder !== undefined;
}
