import { dirname, join } from "node:path";
import type { StorageRules } from "../adapter.ts";
import { fileJson, livePid } from "../files/settings.ts";
import type { Places } from "../places.ts";
import { TASK_FILE } from "./file-names.ts";
import { taskFolders } from "./task-files.ts";

/** The databases that repeat what was typed or said, and the tables in which they do. */
const DATABASES = {
  "sessions.db": /^(sessions|subagent_spawn_queue)$/,
  "session-search.db": /^(indexed_sessions|session_search)$/,
  "teams.db": /^team_(?!store)/,
  "hub-events-hub-production.db": /^hub_events$/,
  "hub-runs-hub-production.db": /^hub_runs$/,
};

/** The rules for an extension's tasks. `unlisted` says what to do about restored ones, which its own list lacks. */
export const taskStorage = (unlisted: string): StorageRules => ({
  // Opening a task or a session is enough to change these.
  rewrittenFiles: /\/(ui_messages|task_metadata|settings)\.json$|\/([^/]+)\/\2\.json$/,
  afterRestore: async (sessions) => (sessions.some(({ path }) => TASK_FILE.test(path)) ? [unlisted] : []),
  // Anthropic refuses thinking that was changed, and takes the same words as plain text.
  withoutSignature: ({ type, thinking, signature }) =>
    type === "thinking" && signature ? { type: "text", text: thinking } : undefined,
});

export const clineStorage = (dataFolder: (places: Places) => string, extension: string): StorageRules => ({
  ...taskStorage(
    'Cline does not list a restored task by itself. In version 3 of the extension, run "Reconstruct Task History".',
  ),
  otherCopies(places) {
    const data = dataFolder(places);
    const roots = [data, ...taskFolders(places, extension).map(({ path }) => dirname(path))];
    return [
      { path: join(data, "cache", "user_input_history.jsonl"), history: { ownerFields: [] } },
      ...roots.map((root) => ({ path: join(root, "state", "taskHistory.json") })),
      ...Object.entries(DATABASES).map(([name, tables]) => ({ path: join(data, "db", name), tables })),
      { path: join(data, "logs") },
    ];
  },
  runningIn(id, path) {
    const manifest = fileJson(join(dirname(path), `${id}.json`));
    return manifest.ended_at ? undefined : livePid(manifest);
  },
});
