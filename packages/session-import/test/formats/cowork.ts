import { join } from "node:path";
import { jsonl } from "@baton/test-support";
import { appData } from "../../src/files/app-data.ts";
import { put } from "../stores.ts";
import { claude, ID } from "../transcripts.ts";

export const TASK = "local_5e55104a-0000-4000-8000-000000000001";
const PRIVATE = {
  emailAddress: "hunter2@example.com",
  systemPrompt: "hunter2",
  remoteMcpServersConfig: [{ key: "hunter2" }],
};

/** Stores a task with what lies around its transcript, and gives the paths of that and of its metadata. */
export function coworkTask(home, records, fields = {}, { folder = TASK, under = "", app = "Claude" } = {}) {
  const organization = join(appData({ home }), app, "local-agent-mode-sessions/account/organization", under);
  const task = join(organization, folder);
  for (const name of ["audit.jsonl", ".claude/.credentials.json", "outputs/data.jsonl"])
    put(join(task, name), jsonl([PRIVATE]));
  const metadata = { sessionId: TASK, cliSessionId: ID, userSelectedFolders: ["/srv/app"], ...PRIVATE, ...fields };
  return {
    path: put(join(task, `.claude/projects/-sessions-calm-owl/${ID}.jsonl`), jsonl(records)),
    metadata: put(join(organization, `${TASK}.json`), JSON.stringify(metadata, null, 2)),
  };
}

export const ranIn = (cwd, records) => claude.file(records.map((record) => ({ cwd, ...record })));

const formatOf = (cwd, shell, folder) => ({
  id: ID,
  path: `local-agent-mode-sessions/${folder}/.claude/projects/session/${ID}.jsonl`,
  isShared: true,
  lacks: ["folder"],
  store: (home, records) => coworkTask(home, records, {}, { folder }).path,
  write: (script) =>
    ranIn(
      cwd,
      script.flatMap(({ prompt, text, calls = [] }, at) => [
        ...(prompt ? [claude.user(prompt)] : []),
        ...(text ? [claude.reply(`m${at}`, text)] : []),
        ...calls.map(({ id, command }) => claude.reply(`m${at}`, claude.use(id, shell, { command }))),
        ...calls.map(({ id, output }) => claude.result(id, output)),
      ]),
    ),
});

export const FORMATS = {
  cowork: formatOf("/sessions/calm-owl", "Bash", TASK),
  "cowork/host": formatOf("/private/var/empty", "mcp__workspace__bash", "5e55104a"),
};
