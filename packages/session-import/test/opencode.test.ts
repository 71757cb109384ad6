import { copyFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { sessionName, sumTotals } from "@baton/session-format";
import { scratchDir } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { AGENTS, openSession } from "../src/index.ts";
import { opencode, opencodeDatabase, put, SES } from "./formats.ts";
import { expectSound, load, messagesOf, outline, PNG, subagentsOf } from "./transcripts.ts";

const { message, prompt, reply, tool } = opencode;
const adapter = AGENTS.find(({ name }) => name === "opencode");
const documentOf = (messages, fields?) => JSON.stringify({ info: opencode.session(fields).info, messages }, null, 2);

async function read(messages, fields?) {
  const session = await load("opencode", documentOf(messages, fields));
  expectSound(session);
  expect(session.problems).toEqual([]);
  return session;
}

describe("messages", () => {
  it("tells what was typed from what opencode added, and a typed command from a reply", async () => {
    const session = await read([
      message("a", "user", [
        { type: "text", text: "see @a.ts" },
        { type: "text", text: "a.ts says hi", synthetic: true },
        { type: "file", mime: "text/plain", url: "file:///a.ts" },
        { type: "file", mime: "image/png", url: `data:image/png;base64,${PNG}` },
      ]),
      message("b", "user", [{ type: "text", text: "The following tool was executed by the user", synthetic: true }]),
      reply("c", [tool("t", "bash", { input: { command: "ls" }, output: "a.ts" })]),
    ]);
    expect(outline(session)).toEqual(["injected: a.ts says hi", "user: see @a.ts", "!ls: a.ts"]);
    expect(messagesOf(session, "user")[0].content[1]).toMatchObject({ data: PNG });
  });

  it("gives results their exit code, patch and refusal, and a running call none", async () => {
    const session = await read([
      reply("a", [
        tool("1", "bash", { output: "no", metadata: { exit: 2 } }),
        tool("2", "edit", { output: "ok", metadata: { diff: "@@ -1 +1 @@" } }),
        tool("3", "bash", { status: "error", error: "The user rejected permission to use this specific tool call." }),
        tool("4", "bash", { status: "running" }),
      ]),
    ]);
    expect(messagesOf(session, "toolResult").map(({ details, isError }) => [details, isError])).toEqual([
      [{ exitCode: 2 }, true],
      [{ patch: "@@ -1 +1 @@" }, false],
      [{ declined: true }, true],
    ]);
  });

  it("gives a model the summary, the kept tail, and no pruned output", async () => {
    const session = await read([
      ...[prompt("a", "one"), reply("b", "1"), prompt("c", "two")],
      reply("d", [tool("t", "bash", { output: "long", time: { compacted: 1 } })]),
      message("e", "user", [{ type: "compaction", tail_start_id: "c" }]),
      reply("f", "So far.", { summary: true, finish: "stop", parentID: "e" }),
    ]);
    expect(outline(session)).toEqual([
      "summary: So far.",
      "user: two",
      "assistant: [t]",
      expect.stringMatching(/cleared/),
    ]);
    expect(messagesOf(session, "toolResult")[0].content[0].text).toBe("long");
    expect(sumTotals(session.entries()).tokens.total).toBe(45);
  });

  it("keeps the order of a turn that an older version stored as one message", async () => {
    const request = (part) => [
      { type: "step-start" },
      part,
      { type: "step-finish", tokens: { input: 1, reasoning: 1 }, cost: 0.5 },
    ];
    const session = await read([
      reply("a", [...request(tool("t", "bash", { output: "1" })), ...request({ type: "text", text: "ok" })]),
    ]);
    expect(outline(session)).toEqual(["assistant: [t]", "t: 1", "assistant: ok"]);
    expect(sumTotals(session.entries())).toMatchObject({ cost: 1, costUnknown: false, tokens: { total: 4 } });
  });

  it("keeps what was undone as a branch, and does not charge a fork for its copies", async () => {
    const messages = [prompt("a", "one"), reply("b", "1"), prompt("c", "two")];
    const fields = { revert: { messageID: "c" }, title: "New session - 2026-03-01", time: { created: 2e12 } };
    const session = await read(messages, fields);
    expect([outline(session), sessionName(session)]).toEqual([["user: one", "assistant: 1"], undefined]);
    expect(sumTotals(session.entries())).toMatchObject({ turns: 2, tokens: { total: 0 } });
  });

  it("refuses an export that was cut short, by that cause", async () => {
    const path = put(join(scratchDir(), "cut.json"), documentOf([prompt("a", "one"), reply("b", "1")]).slice(0, -150));
    await expect(load("opencode", documentOf([prompt("a", "one")]).slice(0, -20))).rejects.toThrow(/cut short/);
    await expect(openSession(path)).rejects.toThrow(/cut short/);
  });
});

describe("the database", () => {
  const task = tool("t", "task", { input: { description: "Dig" }, output: "ok", metadata: { sessionId: "ses_child" } });
  const parent = [opencode.session({ title: "Named" }), prompt("a", "go"), reply("b", [task])];
  const child = [opencode.session({ id: "ses_child", parentID: SES }), prompt("c", "dig"), reply("d", "found")];

  it("is read while opencode writes, with subagents as part of their parent", async () => {
    const home = scratchDir();
    const { database } = opencodeDatabase(home, parent, child);
    database.exec("BEGIN IMMEDIATE; UPDATE session SET title = 'Uncommitted'");
    const [found, ...others] = (await adapter.discover({ home })).sessions;
    const { session } = await adapter.open(found.locator, {});
    expect([others, sessionName(session)]).toEqual([[], "Named"]);
    expect(subagentsOf(session)).toMatchObject([{ toolCallId: "t", title: "Dig" }]);
    database.exec("ROLLBACK; UPDATE part SET time_updated = time_updated + 1 WHERE message_id = 'd'");
    expect((await adapter.discover({ home })).sessions[0].stamp).not.toBe(found.stamp);
    database.close();
  });

  it("gets no file beside it when opencode is not running, in a folder of any name", async () => {
    const { database, path } = opencodeDatabase(scratchDir(), parent);
    database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    const data = join(scratchDir(), "50% #1 データ?");
    const copy = put(join(data, "opencode", "opencode.db"), "");
    copyFileSync(path, copy);
    database.close();
    const [{ locator }] = (await adapter.discover({ home: "/nowhere", env: { XDG_DATA_HOME: data } })).sessions;
    expect(outline((await adapter.open(locator, {})).session)[0]).toBe("user: go");
    expect(readdirSync(dirname(copy))).toEqual(["opencode.db"]);
    await expect(adapter.open(`${copy}#ses_gone`, {})).rejects.toMatchObject({ code: "not-found" });
  });

  it("is read as it is now through a link, whose log lies beside its target", async () => {
    const { database, path } = opencodeDatabase(scratchDir(), parent);
    const home = scratchDir();
    const link = put(join(home, ".local/share/opencode/opencode.db"), "");
    rmSync(link);
    symlinkSync(path, link);
    database.exec("PRAGMA wal_checkpoint(TRUNCATE); UPDATE session SET title = 'Only in the log'");
    expect(sessionName((await adapter.open(`${link}#${SES}`, {})).session)).toBe("Only in the log");
    database.close();
  });

  it("may hold text that is not UTF-8", async () => {
    const home = scratchDir();
    const { database } = opencodeDatabase(home, parent);
    database.exec(
      "UPDATE session SET title = CAST(x'41ff42' AS TEXT); UPDATE part SET data = replace(data, 'go', x'67ff')",
    );
    const { sessions, problems } = await adapter.discover({ home });
    const { session } = await adapter.open(sessions[0].locator, {});
    expect([problems, sessionName(session), outline(session)[0]]).toEqual([[], "A\ufffdB", "user: g\ufffd"]);
    database.close();
  });

  it("is a problem while it is locked", async () => {
    const home = scratchDir();
    const { database, path } = opencodeDatabase(home, parent);
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; UPDATE session SET title = 'Held'");
    expect((await adapter.discover({ home })).problems).toEqual([
      { place: path, cause: "database is locked", remedy: expect.stringContaining("Try again") },
    ]);
    database.exec("ROLLBACK");
    database.close();
  });

  it("gives what it knows beside a newer table, and names that", async () => {
    const home = scratchDir();
    const { database, path } = opencodeDatabase(home, parent);
    const places = async () => (await adapter.discover({ home })).problems.map(({ place }) => place);
    database.exec("CREATE TABLE session_v3 (id)");
    expect(await places()).toEqual([]);
    database.exec("INSERT INTO session_v3 VALUES ('ses_new')");
    expect(await places()).toContain(`${path} (table session_v3)`);
    expect((await adapter.discover({ home })).sessions).toHaveLength(1);
    database.close();
  });

  it("is a problem when it is no database, and says so when asked for a session", async () => {
    const home = scratchDir();
    const path = put(join(home, ".local/share/opencode/opencode.db"), "junk".repeat(500));
    expect(await adapter.discover({ home })).toMatchObject({
      sessions: [],
      problems: [{ place: path, cause: "file is not a database" }],
    });
    await expect(adapter.open(`${path}#${SES}`, {})).rejects.toMatchObject({ code: "unreadable-database" });
  });
});
