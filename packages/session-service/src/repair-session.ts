import { codeOf, type RepairResult, repairSession } from "@baton/session-store";
import { SessionServiceError } from "./errors.ts";
import { isAppendable, openStored } from "./refs/open-stored.ts";
import { type Ref, type Resolved, resolveRef } from "./refs/resolve-ref.ts";
import { foreignOwner, type Service } from "./service.ts";

/** Writes a clean file in the place of a damaged one, and keeps the original beside it. Never another agent's. */
export async function repairStoredSession(service: Service, ref: Ref): Promise<RepairResult & { path: string }> {
  const resolved = await resolveRef(service, ref);
  const { path } = resolved;
  if (!(await isInOwnFormat(service, resolved)) || foreignOwner(service, path)) {
    const message = `Baton does not rewrite ${path}: it is not one of its own session files.`;
    throw new SessionServiceError("not-own-file", message, { path });
  }
  return { path, ...(await repairSession(path, { cwd: service.cwd })) };
}

async function isInOwnFormat(service: Service, resolved: Resolved): Promise<boolean> {
  try {
    const opened = await openStored(service, resolved, { skim: true });
    opened.close();
    return isAppendable(opened);
  } catch (error) {
    if (codeOf(error) === "damaged-header") return true;
    throw error;
  }
}
