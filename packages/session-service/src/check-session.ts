import { FORMAT_VERSION, type Problem, type SessionHeader } from "@baton/session-format";
import { isAppendable, openStored } from "./refs/open-stored.ts";
import { type Ref, resolveRef } from "./refs/resolve-ref.ts";
import { foreignOwner, type Service } from "./service.ts";

/** Lets the check go on past a damaged header. */
const fallbackHeader: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };

export interface CheckResult {
  path: string;
  /** How many entries are readable. */
  entryCount: number;
  problems: readonly Problem[];
  /** Whether `repairStoredSession` can write a clean file in its place. */
  repairable: boolean;
}

/** Reads all that is stored of a session, and lists what is wrong with it. */
export async function checkSession(service: Service, ref: Ref): Promise<CheckResult> {
  const opened = await openStored(service, await resolveRef(service, ref), { fallbackHeader });
  opened.close();
  const { path, session, storedVersion } = opened;
  const repairable = isAppendable(opened) && storedVersion <= FORMAT_VERSION && !foreignOwner(service, path);
  return { path, entryCount: session.nodes.length, problems: session.problems, repairable };
}
