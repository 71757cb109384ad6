import { basename, dirname, join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { fileText } from "../files/settings.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { folderFromEnv, type Places } from "../places.ts";

const STORE = "session-state";
const EVENT_TYPE = /^(session|user|assistant|tool|system|subagent)\.\w+$/;
/** Its locks and its database are in use while a session runs, and a copy of them is worth nothing. */
const LIVE_FILE = /\.(lock|db|db-wal|db-shm)$/;

const copilotHome = (places: Places): string => folderFromEnv(places, "COPILOT_HOME") ?? join(places.home, ".copilot");

/** Early versions had one file for a session, and no folder. */
const hasFolder = (path: string): boolean => basename(path).startsWith("events.");

export const copilot = transcriptAdapter({
  name: "copilot",
  label: "Copilot CLI",
  variables: ["COPILOT_HOME"],
  version: 4,
  reader: async () => (await import("./reader.ts")).readCopilot,
  resume: ({ id }) => ({ command: ["copilot", "--resume", id] }),
  storage: async () => (await import("./storage.ts")).copilotStorage(copilotHome),

  folders: (places) => [{ path: join(copilotHome(places), STORE), name: STORE, depth: 2 }],
  enters: (_, depth) => depth === 2,
  sessionsAmong: (paths) => paths.filter((path) => hasFolder(path) || basename(dirname(path)) === STORE),
  sideFiles: (path, { filesUnder }) =>
    hasFolder(path) && basename(dirname(dirname(path))) === STORE
      ? filesUnder(dirname(path)).filter((file) => !LIVE_FILE.test(file))
      : [],
  confirms: () => true,

  detect: (fields) => EVENT_TYPE.test(fields.get("type") ?? "") && fields.has("data"),

  related: (path, { onPath }) => ({
    fallbackTitle() {
      const file = join(dirname(path), "workspace.yaml");
      if (hasFolder(path)) onPath?.(file);
      const text = hasFolder(path) && fileText(file);
      return text ? (yamlValue(text, "name") ?? yamlValue(text, "summary")) : undefined;
    },
  }),
});

/** The first line of a top-level value, which is all that a title needs. */
function yamlValue(text: string, key: string): string | undefined {
  const value = new RegExp(`^${key}: +(?:[|>][-+]?\\s+)?(.+)`, "m").exec(text)?.[1]?.trim();
  if (value?.startsWith('"')) return unlessFailing(() => String(JSON.parse(value)));
  return value?.startsWith("'") ? value.slice(1, -1).replaceAll("''", "'") : value;
}
