import { isArchived, isStoredFrom, type RestoredSession, type WorkApart, withoutWriter } from "@baton/session-backup";
import { codeOf, messageOf } from "@baton/session-store";
import { type Ref, type Resolved, resolveRef } from "../refs/resolve-ref.ts";
import { type Notice, PARTS, type Service } from "../service.ts";
import { cloneNotes } from "./clone-notes.ts";

export interface CatchUpOptions {
  /** A folder or a `postgres://` URL to look in, in place of those that this machine backs up to. */
  archive?: string;
  /** Whether it goes on in Baton, and so in this clone. */
  inBaton?: boolean;
}

export interface CaughtUp {
  /** The session to go on with: this machine's, unless the REF named work that stays in the archive. */
  ref: Ref;
  /** Empty if no archive had to be asked. */
  restored: RestoredSession[];
  /** Whether an archive has more of the session, which could not be added to what is here. */
  isBehind: boolean;
  /** Set if it went on both here and on another machine: whether that work is the later, and whether `ref` names it. */
  apart?: WorkApart & { isLater: boolean; isNamed: boolean };
  /** How the clone that it goes on in differs from the one that it left. */
  notes: string[];
}

/** The step before a resume: restores a session if an archive has it, or more of it. */
export async function catchUp(service: Service, ref: Ref, options: CatchUpOptions = {}): Promise<CaughtUp> {
  const { archive, inBaton } = options;
  const { catalog, archives } = service[PARTS];
  const { key, path = "" }: Partial<Resolved> = archive === undefined ? await resolveQuietly(service, ref) : {};
  const isHere = archive === undefined && !isArchived(path);
  // An archive that is locked or out of reach may have more of it than when it was last seen.
  const mayHaveMore = async (id: string): Promise<boolean> =>
    (await archives.list()).problems.length > 0 ||
    archives.statesOf(id).some((state) => !isStoredFrom(service.home, state));
  if (isHere && !(key && (await mayHaveMore(key.id)))) {
    const notes = key ? await cloneNotes(service, key, { inBaton, onlyIfMoved: true }) : [];
    return { ref, restored: [], isBehind: false, notes };
  }

  const { restoreSessions } = await import("../archive/restore-sessions.ts");
  const restored = await restoreSessions(service, key ?? ref, { archive, orElseHere: true }).catch((error) => {
    // An archive that is out of reach must not keep anyone from a session that is here.
    if (!isHere) throw error;
    if (codeOf(error) !== "not-archived") service.notify({ kind: "warning", message: messageOf(error) });
    return [];
  });
  const id = key?.id ?? restored[0]?.id ?? "";
  const own = restored.filter((session) => session.id === id);
  const live = (await catalog.sync({ idPrefix: id }))
    .inventory()
    .rows.flatMap(({ row }) => (row?.id === id ? row : []));
  const here = live.find((row) => row.path === path) ?? live.find(({ source }) => source === own[0]?.source) ?? live[0];
  const others = own.flatMap(({ apart }) => apart);
  const named = others.find((other) => ref === other.ref || ref === withoutWriter(other.ref));
  const other = named ?? others[0];
  return {
    ref: named?.ref ?? here?.key ?? key ?? ref,
    restored,
    isBehind: here !== undefined && own.some(({ files }) => files[0]?.outcome === "failed"),
    apart: other && { ...other, isLater: !isHere, isNamed: named !== undefined },
    notes: here && !named ? await cloneNotes(service, here.key, { inBaton }) : [],
  };
}

/** What a look-up says of a session may not hold after a restore, and the resume looks again. */
async function resolveQuietly(service: Service, ref: Ref): Promise<Resolved> {
  const notices: Notice[] = [];
  return resolveRef({ ...service, notify: (notice) => notices.push(notice) }, ref).catch((error) => {
    for (const notice of notices) service.notify(notice);
    throw error;
  });
}
