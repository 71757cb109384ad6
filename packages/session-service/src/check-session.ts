import { FORMAT_VERSION, type Problem, type SessionHeader } from "@baton/session-format";
import { isBeingWritten } from "./being-written.ts";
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
  /** What is unusual and no fault. */
  notes: readonly Problem[];
  /** Whether `repairStoredSession` can write a clean file in its place. */
  repairable: boolean;
}

/** Reads all that is stored of a session, and lists what is wrong with it. */
export async function checkSession(service: Service, ref: Ref): Promise<CheckResult> {
  const opened = await openStored(service, await resolveRef(service, ref), { fallbackHeader });
  opened.close();
  const { path, session, storedVersion } = opened;
  const isOwn = opened.source === "native" && !foreignOwner(service, path);
  const repairable = isOwn && isAppendable(opened) && storedVersion <= FORMAT_VERSION;
  const unfinished = !isOwn && isBeingWritten(path) ? session.problems.filter(({ kind }) => kind === "torn-line") : [];
  const problems = session.problems.filter((problem) => !unfinished.includes(problem));
  const notes = [...session.notes, ...unfinished.map((problem) => ({ ...problem, message: "is still being written" }))];
  return { path, entryCount: session.nodes.length, problems, notes, repairable };
}
