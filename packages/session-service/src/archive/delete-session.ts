import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Archive } from "@baton/session-archive";
import type { InventoryItem } from "@baton/session-catalog";
import { samePath, whileLocked } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { isArchived } from "./archived-sessions.ts";
import { defaultArchive, withArchive } from "./archives.ts";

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

export async function itemAt(service: Service, path: string): Promise<InventoryItem> {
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
