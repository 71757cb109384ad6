import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Places } from "../adapter.ts";
import { isPlainName } from "../files/file-system.ts";
import { folderFromEnv } from "../files/session-files.ts";
import { type TranscriptAdapter, transcriptAdapter } from "../files/transcript-adapter.ts";
import { filesUnder } from "../files/walk.ts";
import type { SourceProblem } from "../problem.ts";
import type { Discovery } from "../source.ts";
import { databasesIn, dataFolder, mainDatabase, rowAt } from "./places.ts";
import type { StoreDiscovery } from "./store.ts";

/** The files that opencode exports. They lie in no particular place. */
const exported = transcriptAdapter({
  name: "opencode",
  variables: ["XDG_DATA_HOME", "XDG_STATE_HOME", "OPENCODE_DB"],
  version: 2,
  reader: async () => (await import("./reader.ts")).readOpencode,
  folders: () => [],
  detect: (fields) => fields.has("info") && fields.has("messages"),
  related: (path, { onPath, onProblem }, sideFiles) => ({
    subagents(sessionId, agentIds) {
      // A backup puts all of them in a folder, whether or not a call names them.
      const folder = join(dirname(path), sessionId);
      const inFolder =
        isPlainName(sessionId) && folder !== path ? filesUnder(folder, { onFolder: onPath, onProblem }) : [];
      const beside = agentIds.filter(isPlainName).map((id) => join(dirname(path), `${id}.json`));
      const files = [...inFolder.filter((file) => file.endsWith(".json")).sort(), ...beside];
      return sideFiles.subagents(files.map((file) => [basename(file, ".json"), file] as const));
    },
  }),
});

export const opencode: TranscriptAdapter = {
  ...exported,
  folders: undefined,
  stores: (places) => [mainDatabase(places)],
  writer: async () => (await import("./writer.ts")).opencodeWriter,
  resume: async (session) => (await import("./resume.ts")).resume(session),
  setup: async () => (await import("./setup.ts")).opencodeSetup,
  discover,
  async open(locator, options) {
    const row = rowAt(locator);
    return row ? (await import("./stored.ts")).openStored(row, options) : exported.open(locator, options);
  },
  async rawFiles(locator, places, listings) {
    const row = rowAt(locator);
    return row ? (await import("./stored.ts")).exportStored(row, listings) : exported.rawFiles(locator, places);
  },
  storage: async () => (await import("./storage.ts")).opencodeStorage,
  locates: (locator) => rowAt(locator) !== undefined,
};

async function discover(places: Places): Promise<Discovery> {
  const problems: SourceProblem[] = [];
  const databases = databasesIn(places, (problem) => problems.push(problem));
  const found: StoreDiscovery[] = [];
  for (const path of databases) found.push(await (await import("./activity.ts")).discoverIn(path));
  // Only a database that can be read tells which of the older files were migrated.
  if (!folderFromEnv(places, "OPENCODE_DB") && problems.length === 0 && found.every(({ ids }) => ids)) {
    const migrated = new Set(found.flatMap(({ ids = [] }) => ids));
    found.push((await import("./older-files.ts")).discoverOlder(dataFolder(places), migrated));
  } else if (!folderFromEnv(places, "OPENCODE_DB")) {
    const place = ["storage/session", "project"].map((name) => join(dataFolder(places), name)).find(existsSync);
    const cause = "only the database tells which of these older sessions are out of date";
    if (place) problems.push({ place, cause, remedy: "They list again once it can be read." });
  }
  return {
    sessions: found.flatMap((one) => one.sessions),
    problems: problems.concat(found.flatMap((one) => one.problems)),
  };
}
