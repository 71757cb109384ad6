import { isArchived } from "@baton/session-backup";
import { type SessionLog, samePath } from "@baton/session-store";
import { SessionServiceError } from "./errors.ts";
import { type Ref, resolveRef } from "./refs/resolve-ref.ts";
import { foreignOwner, PARTS, type Service } from "./service.ts";

/** Names one of Baton's own sessions. `current` is a log that the caller has open, and so holds the lock of. */
export async function renameSession(service: Service, ref: Ref, name: string, current?: SessionLog): Promise<void> {
  const { path, key } = await resolveRef(service, ref);
  const owner = key?.agent ?? foreignOwner(service, path) ?? "baton";
  if (owner !== "baton")
    throw new SessionServiceError("not-renamable", `This is a ${owner} session. Baton changes only its own.`);
  if (isArchived(path))
    throw new SessionServiceError("not-renamable", "This session is in the archive. Restore it first.");
  const open = current?.file !== undefined && samePath(path, current.file) ? current : undefined;
  const log = open ?? (await service[PARTS].store.open(path));
  try {
    log.append({ type: "session_info", name });
    log.flush();
  } finally {
    if (!open) log.close();
  }
}
