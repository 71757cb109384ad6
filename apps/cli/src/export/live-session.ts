import type { LiveSession } from "@baton/session-service";
import type { App } from "../app.ts";
import { CliError } from "../errors.ts";

/** The running session, checked whole, for `/export` and `/share`. */
export async function liveSession({ runtime, notify }: App): Promise<LiveSession> {
  const { log } = runtime;
  if (!log.file) throw new CliError("Cannot export in-memory session to HTML");
  if (!log.persisted && !log.copiedFrom) throw new CliError("Nothing to export yet: the session has no messages.");
  const known = log.session.problems.length;
  await log.verify();
  const { session } = log;
  if (session.problems.length > known) notify({ kind: "damage", path: log.file, problems: session.problems });
  return { session, path: log.copiedFrom ?? log.file, system: runtime.session.system };
}
