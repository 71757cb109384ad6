import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { statOf, unlessFailing } from "@baton/session-store";
import type { FoundSession, Places } from "../adapter.ts";
import { isPlainName } from "../files/file-system.ts";
import { folderFromEnv } from "../files/session-files.ts";
import { type TranscriptAdapter, transcriptAdapter } from "../files/transcript-adapter.ts";
import type { Row } from "./stored.ts";

/** Builds other than releases have a database each, such as `opencode-dev.db`. */
const DATABASE_NAME = /^opencode(-[\w.-]+)?\.db$/;

/** The files that `opencode export` writes. They lie in no particular place. */
const exported = transcriptAdapter({
  name: "opencode",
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
  discover: async (places) => (await Promise.all(databases(places).map(sessionsIn))).flat(),
  async open(locator, options) {
    const row = rowAt(locator);
    return row ? (await import("./stored.ts")).openStored(row, options) : exported.open(locator, options);
  },
  async rawFiles(locator, places) {
    const row = rowAt(locator);
    return row ? (await import("./stored.ts")).exportStored(row) : exported.rawFiles(locator, places);
  },
  storage: async () => ({ importCommand: (path) => ["opencode", "import", path, "--pure"] }),
  locates: (locator) => rowAt(locator) !== undefined,
};

function rowAt(locator: string): Row | undefined {
  const [, database, id] = /^(.+)#(ses_[\w-]+)$/s.exec(locator) ?? [];
  return database && id && statOf(database)?.isFile() ? { database, id, locator } : undefined;
}

function databases(places: Places): string[] {
  const folder = join(folderFromEnv(places, "XDG_DATA_HOME") ?? join(places.home, ".local", "share"), "opencode");
  const chosen = folderFromEnv(places, "OPENCODE_DB");
  const names = chosen
    ? [chosen]
    : (unlessFailing(() => readdirSync(folder)) ?? []).filter((name) => DATABASE_NAME.test(name));
  return names.map((name) => resolve(folder, name)).filter((path) => statOf(path)?.isFile());
}

async function sessionsIn(database: string): Promise<FoundSession[]> {
  const [{ readDatabase }, { listSessions }] = await Promise.all([
    import("../files/sqlite.ts"),
    import("./database.ts"),
  ]);
  const sessions = await readDatabase(database, listSessions).catch(() => []);
  return Array.from(sessions, ([id, found]) => ({ ...found, locator: `${database}#${id}` }));
}
