import { join } from "node:path";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import { fileJson, livePid } from "../files/settings.ts";
import { namesIn } from "../files/walk.ts";
import { agentFolders, TRANSCRIPT } from "./places.ts";

export const openClawStorage: StorageRules = {
  databaseRemedy: "Delete the session in OpenClaw, and then the archive of it that this leaves.",
  otherCopies: (places) => [...new Set(agentFolders(places))].flatMap(otherCopiesIn),
  howToClose: "Let its turn end, or run openclaw gateway stop",
  runningIn: (_, path) => livePid(fileJson(`${path}.lock`)),
  afterRestore: async () => [
    "OpenClaw shows only the sessions that its own index names. Baton reads the others, and baton handoff carries one on.",
  ],
};

/** Traces, checkpoints, the backups of repairs, and the files that were moved into the database. */
function otherCopiesIn(agent: string): OtherCopy[] {
  const sessions = join(agent, "sessions");
  const copies = namesIn(sessions)
    .map((name) => join(sessions, name))
    .filter((path) => /\.jsonl(?!\.lock$)[^/\\]*$/.test(path) && !TRANSCRIPT.test(path));
  return [...copies, join(agent, "session-sqlite-import-archive")].map((path) => ({ path }));
}
