import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { opencode, opencodeDatabase, SES } from "../../session-import/test/formats.ts";
import { addVersion2, putOlderFiles, v2 } from "../../session-import/test/opencode-2.ts";
import {
  backUpSessions,
  blameLines,
  createService,
  findStoredSecrets,
  listSessions,
  reportUsage,
  restoreSessions,
  searchSessions,
} from "../src/index.ts";
import { scratchService } from "./scratch-service.ts";

const ALL = { all: true };
const KEY = `ghp_${"k7Qz2mXv9".repeat(4)}`;
const FOLDER = ".local/share/opencode";
const LINE = "export const walrusCount = countTheWalruses();";

/** No call names the subagent. */
const family = (directory) => [
  [
    opencode.session({ directory }),
    opencode.prompt("msg_a", "go"),
    opencode.reply("msg_b", [
      opencode.tool("t", "write", { input: { filePath: "a.ts", content: `${LINE}\n` }, output: "ok" }),
    ]),
  ],
  [
    opencode.session({ id: "ses_child", parentID: SES }),
    opencode.prompt("msg_c", `heron ${KEY}`),
    opencode.reply("msg_d", "ok"),
  ],
];

const STORES = {
  "version 1": (home, cwd) => opencodeDatabase(home, ...family(cwd)).database.close(),
  "version 2"(home, directory) {
    const { database } = opencodeDatabase(home);
    const write = v2.tool("t", "write", { path: "a.ts", content: `${LINE}\n` });
    addVersion2(database, [v2.prompt("a", "go"), v2.reply("b", [write])], { directory });
    addVersion2(database, [v2.prompt("c", `heron ${KEY}`), v2.reply("d", "ok")], { id: "ses_child", parent_id: SES });
    database.close();
  },
  "older files": (home, cwd) => family(cwd).map((session) => putOlderFiles(home, 2, session)),
};

async function archived(kind) {
  const box = scratchService();
  STORES[kind](box.home, box.cwd);
  expect(await backUpSessions(box.service)).toMatchObject({ stored: 1, problems: [] });
  return { ...box, lose: () => rmSync(join(box.home, FOLDER), { recursive: true }) };
}

it.each(Object.keys(STORES))("a session of %s holds and costs the same live and archived", async (kind) => {
  const { home, cwd, write, lose } = await archived(kind);
  write("project/a.ts", `${LINE}\n`);
  async function seen() {
    const service = createService({ home, cwd });
    return {
      rows: (await listSessions(service, ALL)).map(({ id, messageCount }) => [id, messageCount]),
      hits: (await searchSessions(service, "heron", ALL)).total,
      secrets: (await findStoredSecrets(service, ALL)).secrets.length,
      total: (await reportUsage(service)).total,
      isBlamed: JSON.stringify(await blameLines(service, { file: "a.ts" })).includes(SES),
    };
  }
  const live = await seen();
  expect(live).toMatchObject({ rows: [[SES, 3]], hits: 1, secrets: 1, total: { input: 20 }, isBlamed: true });
  lose();
  expect(await seen()).toEqual(live);
});

describe.skipIf(process.platform === "win32")("a restore", () => {
  /** Restores beside an opencode that notes each import, and the document that it was given. */
  async function restoreWith({ home, cwd, write }, version) {
    const script = `#!/bin/sh
[ "$1" = --version ] && echo "${version}" && exit
for word; do if [ -f "$word" ]; then /bin/cat "$word"; else printf '%s ' "$word"; fi; done >> "${home}/calls"; echo >> "${home}/calls"`;
    if (version) chmodSync(write("bin/opencode", script), 0o755);
    const calls = write("calls", "");
    const [restored] = await restoreSessions(createService({ home, cwd, env: { PATH: join(home, "bin") } }), ALL);
    return { ...restored, calls: readFileSync(calls, "utf8").split("\n").slice(0, -1) };
  }

  it.each([
    ["version 1", "1.19.5", /^import .*"parts".*--pure/],
    ["older files", "1.19.5", /^import .*"slug".*--pure/],
    ["version 1", "opencode v2.2.5", /^session import .*"location".*--standalone/],
    ["version 2", "opencode v2.2.5", /^session import .*"location".*--standalone/],
  ])("of %s goes into %s, the parent first", async (kind, version, form) => {
    const box = await archived(kind);
    box.lose();
    const { files, calls } = await restoreWith(box, version);
    expect(files).toMatchObject([{ outcome: "restored" }, { outcome: "restored" }]);
    expect(calls).toEqual([expect.stringMatching(form), expect.stringContaining("heron")]);
  });

  it("of version 2 says what to install, beside version 1 or none", async () => {
    const box = await archived("version 2");
    box.lose();
    const { commands, files } = await restoreWith(box);
    expect(commands[0]).toEqual(["opencode", "session", "import", files[0].path, "--standalone"]);
    const failed = { outcome: "failed", reason: expect.stringContaining("@opencode/cli") };
    expect(await restoreWith(box, "1.19.5")).toMatchObject({ files: [failed, failed], calls: [] });
  });

  it("leaves a session that opencode has, and takes in one of which version 2 has only the old rows", async () => {
    const box = scratchService();
    const { database } = opencodeDatabase(box.home, family(box.cwd)[0]);
    await backUpSessions(box.service);
    addVersion2(database, [v2.prompt("a", "go"), v2.reply("b", "ok"), v2.prompt("e", "and on")]);
    await backUpSessions(box.service);
    expect(await restoreWith(box, "opencode v2.2.5")).toMatchObject({ files: [{ outcome: "same" }], calls: [] });
    database.exec("DELETE FROM session_v2; DELETE FROM session_message");
    expect((await restoreWith(box, "opencode v2.2.5")).calls).toEqual([expect.stringContaining("and on")]);
    database.close();
  });
});
