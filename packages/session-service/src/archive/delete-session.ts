import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Archive } from "@baton/session-archive";
import type { InventoryItem } from "@baton/session-catalog";
import { samePath, whileLocked } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { isArchived, locatorOf } from "./archived-sessions.ts";
import { chosenArchive, defaultArchive, knownArchives, unlessAbsent, withArchive } from "./archives.ts";

export interface Deleted {
  id: string;
  title: string;
  path: string;
  archive: string;
}

/** Moves one of Baton's own sessions to the default archive. The file goes only once its backup has been read back. */
export async function deleteSession(service: Service, ref: Ref): Promise<Deleted> {
  const { path, key } = await resolveRef(service, ref);
  if (isArchived(path))
    throw new SessionServiceError("only-archived", "That session is only in the archive.", { path: key?.id ?? path });
  const item = await itemAt(service, path);
  if (item.agent !== "baton") {
    throw new SessionServiceError("not-deletable", `That is a ${item.agent} session. Baton deletes only its own.`);
  }
  const archive = defaultArchive(service);
  const { idOf } = await import("./backup-sources.ts");
  const stored = await whileLocked(item.locator, () =>
    withArchive(archive, { create: true }, (opened) => storeWhole(service, opened, item)),
  );
  // The store takes the lock itself, and another Baton may have had it in between.
  if (statSync(item.locator).ctimeMs !== stored) throw notDeleted("it changed while it was being archived");
  service.store.remove(item.locator);
  return { id: idOf(item), title: item.row?.title ?? "", path: item.locator, archive };
}

async function itemAt(service: Service, path: string): Promise<InventoryItem> {
  const agent = service.catalog.ownerOf(path);
  const items = await service.catalog.inventory({ only: (locator) => basename(locator) === basename(path) });
  const item = items.find(({ locator }) => locator === path || samePath(locator, path));
  if (item) return item;
  if (!existsSync(path)) throw new SessionServiceError("no-match", `File not found: ${path}`);
  throw new SessionServiceError("not-deletable", `${path} is not a session in ${agent ?? "Baton"}'s store.`);
}

/** Returns the file's change time as it was stored. */
async function storeWhole(service: Service, archive: Archive, item: InventoryItem): Promise<number> {
  const { backupSources, idOf } = await import("./backup-sources.ts");
  const { ctimeMs } = statSync(item.locator);
  const fail = (_: unknown, reason?: string): never => {
    throw notDeleted(reason);
  };
  const options = { home: service.home, includeForgotten: true };
  const { problems } = await archive.backUp(
    backupSources(service, [item], { onFailure: fail, finished: true }),
    options,
  );
  for (const { kind, file, reason } of problems) if (kind === "unreadable") fail(item, `${file}: ${reason}`);
  const { sessions, damaged } = await archive.verify({ only: { agent: item.agent, id: idOf(item) } });
  if (sessions === 0 || damaged.some(({ current }) => current))
    fail(item, "its backup could not be read back. Try again");
  return ctimeMs;
}

function notDeleted(reason?: string): SessionServiceError {
  return new SessionServiceError("write-failed", `The session was not deleted: ${reason}.`);
}

export interface ForgetPlan {
  id: string;
  title: string;
  /** Baton's own files of the session, which are deleted. */
  own: string[];
  /** Another agent's, which Baton never deletes. While they are there, the session still lists. */
  kept: string[];
  archives: string[];
}

export interface ForgetOptions {
  /** One archive, in place of all that this machine has backed up to. */
  archive?: string;
  confirm?(plan: ForgetPlan): Promise<boolean>;
}

/** Removes a session from the archives, Baton's store and the index for good. Undefined if it was not confirmed. */
export async function forgetSession(
  service: Service,
  ref: Ref,
  options: ForgetOptions = {},
): Promise<ForgetPlan | undefined> {
  const { path, key } = await resolveRef(service, ref);
  const { idOf } = await import("./backup-sources.ts");
  const states = await service.archives.states();
  const archived = states.find((state) => locatorOf(state) === path);
  const item = archived ? undefined : await itemAt(service, path);
  const id = archived?.id ?? key?.id ?? idOf(item as InventoryItem);
  const live = [...(await service.catalog.inventory({ id })), ...(item ? [item] : [])];
  const locatorsOf = (isOwn: boolean): string[] => [
    ...new Set(live.filter(({ agent }) => (agent === "baton") === isOwn).map(({ locator }) => locator)),
  ];
  const chosen = options.archive === undefined ? undefined : await chosenArchive(service, options.archive);
  const title = archived?.summary.title ?? item?.row?.title ?? "";
  const plan = {
    id,
    title,
    own: locatorsOf(true),
    kept: locatorsOf(false),
    archives: chosen ? [chosen.shown] : knownArchives(service),
  };
  if ((await options.confirm?.(plan)) === false) return undefined;

  for (const file of plan.own) removeWithBackups(service, file);
  // Its subagents hold parts of the same conversation. Sessions that it only builds on stay.
  const keys = new Map(
    [...live.map(({ agent }) => ({ agent, id })), ...states.filter((state) => state.id === id)].map((one) => [
      `${one.agent}/${one.id}`,
      one,
    ]),
  );
  for (const parent of keys.values()) {
    for (const state of states) if (state.summary.partOf === parent.id) keys.set(`${state.agent}/${state.id}`, state);
  }
  const reached: string[] = [];
  try {
    for (const location of chosen ? [chosen.location] : plan.archives) {
      // An original that stays needs the mark that keeps it out of later backups.
      const create = location === defaultArchive(service) && plan.kept.length > 0;
      await withArchive(location, { create }, async (archive) => {
        for (const one of keys.values()) await archive.forget(one);
        await service.archives.refresh(archive);
        reached.push(archive.location);
      }).catch((error) => (location === defaultArchive(service) ? unlessAbsent(error) : Promise.reject(error)));
    }
  } finally {
    // Any scan takes what has vanished out of the cache and the index.
    await service.catalog.list({ limit: 1 });
  }
  return { ...plan, archives: reached };
}

/** A repair or a migration leaves the earlier file beside the session. */
function removeWithBackups(service: Service, file: string): void {
  service.store.remove(file);
  for (const name of readdirSync(dirname(file))) {
    if (name.startsWith(`${basename(file)}.`) && name.endsWith(".bak")) rmSync(join(dirname(file), name));
  }
}
