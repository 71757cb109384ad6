import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Archive } from "@baton/session-archive";
import { backUp, isArchived, storageIdOf, withArchive } from "@baton/session-backup";
import type { InventoryItem } from "@baton/session-catalog";
import { samePath, whileLocked } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import { ownerOf, PARTS, placesOf, type Service } from "../service.ts";
import { archiveAccess, defaultArchive } from "./archives.ts";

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
  const stored = await whileLocked(item.locator, () =>
    withArchive(archive, { ...archiveAccess(service), create: true }, (opened) => storeWhole(service, opened, item)),
  );
  // The store takes the lock itself, and another Baton may have had it in between.
  if (statSync(item.locator).ctimeMs !== stored) throw notDeleted("it changed while it was being archived");
  service[PARTS].store.remove(item.locator);
  return { id: storageIdOf(item), title: item.row?.title ?? "", path: item.locator, archive };
}

export async function itemAt(service: Service, path: string): Promise<InventoryItem> {
  const agent = ownerOf(service, path);
  const isNamesake = (locator: string): boolean => basename(locator) === basename(path);
  const { rows } = (await service[PARTS].catalog.sync({ only: isNamesake })).inventory();
  const item = rows.find(({ locator }) => isNamesake(locator) && (locator === path || samePath(locator, path)));
  if (item) return item;
  if (!existsSync(path)) throw new SessionServiceError("no-match", `File not found: ${path}`);
  throw new SessionServiceError("not-deletable", `${path} is not a session in ${agent ?? "Baton"}'s store.`);
}

/** Returns the file's change time as it was stored. */
async function storeWhole(service: Service, archive: Archive, item: InventoryItem): Promise<number> {
  const { ctimeMs } = statSync(item.locator);
  const options = { places: placesOf(service), agents: service.agents, beforeDeletion: true };
  const [problem] = (await backUp(archive, [item], options)).problems;
  if (problem) throw notDeleted(`${problem.place}: ${problem.cause}`);
  const { sessions, damaged } = await archive.verify({ only: { agent: item.agent, id: storageIdOf(item) } });
  if (sessions === 0 || damaged.some(({ current }) => current))
    throw notDeleted("its backup could not be read back. Try again");
  return ctimeMs;
}

function notDeleted(reason: string): SessionServiceError {
  return new SessionServiceError("write-failed", `The session was not deleted: ${reason}.`);
}
