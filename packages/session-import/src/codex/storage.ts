import { join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { execa } from "execa";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import { namesIn } from "../files/walk.ts";
import { jsonLine } from "../handoff/add-files.ts";
import { objectOf } from "../loose-json.ts";
import type { Places } from "../places.ts";

const PATIENCE_MS = { start: 15_000, perThread: 500 };
const UNDER_ALL =
  "Codex's picker shows a session of another folder under All (codex resume --all), until baton resume has opened it here.";
const NOT_LISTED =
  "Codex could not be told of the restored sessions. Its picker shows each once baton resume has opened it.";

/** By name, less the version. The state database also has tables of credentials. */
const DATABASES = new Map<unknown, Omit<OtherCopy, "path">>([
  ["state", { tables: /^threads$/, history: { ownerFields: ["id", "cwd"] } }],
  ["thread_history", { tables: /^thread_/ }],
  ["logs", { tables: /^logs$/ }],
  ["memories", { tables: /^stage1_outputs$/ }],
  ["goals", { tables: /^thread_goals$/ }],
  ["queue", { tables: /^queued_items$/ }],
]);

export const codexStorage = (codexHome: (places: Places) => string): StorageRules => ({
  howToClose:
    "Leave it in Codex, and wait a minute for its background server to let go or run codex app-server daemon stop",
  otherCopies(places) {
    const home = codexHome(places);
    const databases = namesIn(home).flatMap((name) => {
      const database = DATABASES.get(/^(.+)_\d+\.sqlite$/.exec(name)?.[1]);
      return database ? [{ path: join(home, name), ...database }] : [];
    });
    return [
      { path: join(home, "history.jsonl"), history: { ownerFields: ["session_id"] } },
      { path: join(home, "session_index.jsonl"), history: { ownerFields: ["id"] } },
      ...["log", "shell_snapshots"].map((name) => ({ path: join(home, name) })),
      ...databases,
    ];
  },
  // Codex's database of turns, and a fork, point into a paginated rollout by byte offset.
  keepsLength: (record) => "ordinal" in record,
  async afterRestore(sessions, places) {
    // Codex fills its database from the files when it makes it, and from then on its picker reads only that.
    const names = namesIn(codexHome(places));
    const hasDatabase = names.some((name) => /^state_\d+\.sqlite$/.test(name));
    const ids = sessions.map(({ id }) => id);
    if (hasDatabase && !(await readThreads(ids, places))) return [NOT_LISTED];
    return sessions.some(({ isMoved }) => isMoved) ? [UNDER_ALL] : [];
  },
});

/** Codex's own server adds a thread to the database as it reads it, and changes no rollout. False if it did not answer. */
async function readThreads(ids: readonly string[], { env, home }: Places): Promise<boolean> {
  const server = execa("codex", ["app-server"], {
    cwd: home,
    env: { ...env, HOME: home },
    extendEnv: false,
    stderr: "ignore",
    buffer: false,
    reject: false,
    timeout: PATIENCE_MS.start + ids.length * PATIENCE_MS.perThread,
  });
  const requests = [
    { method: "initialize", params: { clientInfo: { name: "baton", version: "1" } } },
    ...ids.map((threadId) => ({ method: "thread/read", params: { threadId } })),
  ];
  let answered = 0;
  server.stdin.write(jsonLine({ id: 0, ...requests[0] }));
  for await (const line of server) {
    const { id, method } = objectOf(unlessFailing(() => JSON.parse(line)));
    if (id !== answered || method) continue;
    if (answered++ === 0) server.stdin.write(jsonLine({ method: "initialized" }));
    if (answered < requests.length) server.stdin.write(jsonLine({ id: answered, ...requests[answered] }));
    else server.stdin.end();
  }
  return answered === requests.length;
}
