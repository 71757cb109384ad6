import { basename, dirname, join, resolve } from "node:path";
import { statOf } from "@baton/session-store";
import type { Places } from "../adapter.ts";
import { isPlainName } from "../files/file-system.ts";
import { folderFromEnv } from "../files/session-files.ts";
import { type TranscriptAdapter, transcriptAdapter } from "../files/transcript-adapter.ts";
import { filesUnder } from "../files/walk.ts";
import { type SourceProblem, unknownLayout } from "../problem.ts";
import type { Discovery } from "../source.ts";
import type { Row } from "./stored.ts";

/** Builds other than releases have a database each, such as `opencode-dev.db`. */
const DATABASE_NAME = /^opencode(-[\w.-]+)?\.db$/;

/** The files that `opencode export` writes. They lie in no particular place. */
const exported = transcriptAdapter({
  name: "opencode",
  variables: ["XDG_DATA_HOME", "OPENCODE_DB"],
  version: 1,
  reader: async () => (await import("./reader.ts")).readOpencode,
  folders: () => [],
  detect: (fields) => fields.has("info") && fields.has("messages"),
  related: (path, _, sideFiles) => ({
    subagents(sessionId, agentIds) {
      const folders = isPlainName(sessionId) ? [join(dirname(path), sessionId), dirname(path)] : [];
      const ids = agentIds.filter(isPlainName);
      return sideFiles.subagents(
        ids.flatMap((id) => folders.map((folder) => [id, join(folder, `${id}.json`)] as const)),
      );
    },
  }),
});

/** A session in a database has the locator `<database>#<id>`. */
export const opencode: TranscriptAdapter = {
  ...exported,
  folders: undefined,
  writer: async () => (await import("./writer.ts")).opencodeWriter,
  discover,
  async open(locator, options) {
    const row = rowAt(locator);
    return row ? (await import("./stored.ts")).openStored(row, options) : exported.open(locator, options);
  },
  async rawFiles(locator, places, listings) {
    const row = rowAt(locator);
    return row ? (await import("./stored.ts")).exportStored(row, listings) : exported.rawFiles(locator, places);
  },
  storage: async () => ({ importCommand: (path) => ["opencode", "import", path, "--pure"] }),
  locates: (locator) => rowAt(locator) !== undefined,
};

function rowAt(locator: string): Row | undefined {
  const [, database, id] = /^(.+)#(ses_[\w-]+)$/s.exec(locator) ?? [];
  return database && id && statOf(database)?.isFile() ? { database, id, locator } : undefined;
}

async function discover(places: Places): Promise<Discovery> {
  const folder = join(folderFromEnv(places, "XDG_DATA_HOME") ?? join(places.home, ".local", "share"), "opencode");
  const chosen = folderFromEnv(places, "OPENCODE_DB");
  const problems: SourceProblem[] = [];
  const onProblem = (problem: SourceProblem): number => problems.push(problem);
  const databases = chosen
    ? [resolve(folder, chosen)]
    : filesUnder(folder, { enters: () => false, onProblem }).filter((path) => DATABASE_NAME.test(basename(path)));
  const found: (Discovery & { ids: string[] })[] = [];
  for (const path of databases) found.push(await (await import("./database.ts")).discoverIn(path));
  const sessions = found.flatMap((one) => one.sessions);
  problems.push(...found.flatMap((one) => one.problems));

  // A migration leaves these behind, and does not take them all.
  const older = join(folder, "storage", "session");
  const ids = new Set(found.flatMap((one) => one.ids));
  const files = chosen || problems.length > 0 ? [] : filesUnder(older, { onProblem });
  const { length } = files.filter((path) => path.endsWith(".json") && !ids.has(basename(path, ".json")));
  if (length > 0)
    problems.push(unknownLayout(older, `Baton does not read opencode's older JSON files (${length} here)`));
  return { sessions, problems };
}
