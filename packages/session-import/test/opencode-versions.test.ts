import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { handoffOf, isCopiedCall, sumTotals, toolAction } from "@baton/session-format";
import { assistant, scratchDir, toolCall, toolResult, user } from "@baton/test-support";
import { describe, expect, it, onTestFinished } from "vitest";
import { AGENTS, writeHandoff } from "../src/index.ts";
import { forVersion2 } from "../src/opencode/importable.ts";
import { opencode, opencodeDatabase, put, SES } from "./formats.ts";
import { handOff, placesIn, sessionOf, writerOf } from "./handoff-support.ts";
import { addVersion2, MS, putOlderFiles, v2 } from "./opencode-2.ts";
import { expectSound, load, messagesOf, outline, PNG, subagentsOf } from "./transcripts.ts";

const { record, prompt, reply, tool } = v2;
const adapter = AGENTS.find(({ name }) => name === "opencode");
const at = (seconds) => ({ time: { created: MS + seconds * 1000 } });
const tokensOf = (session) => sumTotals(session.entries()).tokens;

async function read(messages, fields = {}) {
  const info = { id: SES, location: { directory: "/srv/app" }, ...at(0), ...fields };
  const session = await load("opencode", JSON.stringify({ info, messages }, null, 2));
  expectSound(session);
  return session;
}

function store(...sessions) {
  const home = scratchDir();
  const { database, path } = opencodeDatabase(home, ...sessions);
  onTestFinished(() => void database.close());
  const stamp = async () => (await adapter.discover({ home })).sessions[0].stamp;
  return { home, database, stamp, open: async () => (await adapter.open(`${path}#${SES}`, {})).session };
}

describe("version 2's messages", () => {
  it("tell what was typed from what opencode added, and hold a typed command once", async () => {
    const files = [
      { mime: "image/png", data: PNG },
      { mime: "text/plain", name: "a.ts", data: btoa("let a") },
    ];
    const session = await read([
      record("0", "agent-switched"),
      record("1", "system", { text: "New tools" }),
      prompt("2", "look", { files }),
      record("3", "shell", { shellID: "sh_1", command: "ls", exit: 1, output: { output: "a.ts" } }),
      record("4", "synthetic", { text: "The user ran ls", metadata: { shellID: "sh_1" } }),
      record("5", "skill", { text: "Be brief" }),
      record("6", "idle"),
    ]);
    expect(outline(session)).toEqual([
      "injected: Contents of a.ts:\nlet a",
      "user: look",
      "!ls: a.ts",
      "injected: Be brief",
    ]);
    expect(messagesOf(session, "user")[0].content[1]).toMatchObject({ data: PNG });
    expect([session.header.cwd, session.problems, session.notes]).toEqual(["/srv/app", [], []]);
  });

  it("give each call its meaning, and each result its exit code, patch, image and refusal", async () => {
    const texts = ["no", "Exited with code 2"].map((text) => ({ type: "text", text }));
    const session = await read([
      reply("a", [
        tool("1", "shell", { command: "make" }, { content: texts, metadata: { exit: 2 } }),
        tool(
          "2",
          "edit",
          { path: "a", oldString: "x", newString: "y" },
          { metadata: { files: [{ patch: "@@ -1 +1 @@" }] } },
        ),
        tool("3", "read", { path: "a.png" }, { content: [{ type: "file", uri: `data:image/png;base64,${PNG}` }] }),
        tool(
          "4",
          "write",
          { path: "b", content: "" },
          { status: "error", content: undefined, error: { type: "permission.rejected", message: "Not there" } },
        ),
        tool("5", "patch", { patchText: "*** Begin Patch\n*** Delete File: c\n*** End Patch" }, { status: "running" }),
      ]),
    ]);
    const kinds = messagesOf(session, "assistant")[0].content.map((call) => toolAction(call).kind);
    expect(kinds).toEqual(["shell", "edit", "read", "write", "patch"]);
    expect(messagesOf(session, "toolResult")).toMatchObject([
      { content: [{ text: "no" }], details: { exitCode: 2 }, isError: true },
      { details: { patch: "@@ -1 +1 @@" }, isError: false },
      { content: expect.arrayContaining([expect.objectContaining({ data: PNG })]) },
      { content: [{ text: "Not there" }], details: { declined: true } },
    ]);
  });

  it("give a model the summary and the turns that it kept, and leave what was reverted as a branch", async () => {
    const compaction = { status: "completed", summary: "So far.", tokens: { input: 7 }, metadata: { keepID: "msg_c" } };
    const messages = [prompt("a", "one"), reply("b", "1"), prompt("c", "two"), record("d", "compaction", compaction)];
    const session = await read([...messages, prompt("e", "three")], { revert: { messageID: "msg_e" } });
    expect(outline(session)).toEqual(["summary: So far.", "user: two"]);
    expect([tokensOf(session).input, messagesOf(session, "user").length]).toEqual([17, 3]);
  });

  it("hold each failure once", async () => {
    const failed = (message, type = "provider.auth") => ({ error: { type, message } });
    const session = await read([
      ...[reply("a", [], failed("Bad key")), record("b", "idle", failed("Bad key"))],
      ...[prompt("c", "again"), record("d", "idle", failed("No model")), reply("e", [], failed("Stop", "aborted"))],
    ]);
    expect(messagesOf(session, "assistant").map((one) => `${one.stopReason}: ${one.errorMessage}`)).toEqual([
      "error: Bad key",
      "error: No model",
      "aborted: Stop",
    ]);
  });

  it("are kept and counted when they are of an unknown kind", async () => {
    const session = await read([
      record("a", "memo", { text: "kumquat" }),
      record("b", "tick"),
      reply("c", [{ type: "song", text: "la" }]),
    ]);
    expect([session.problems.length, session.notes.length]).toEqual([2, 1]);
    const kept = [...session.entries()].filter(({ customType }) => customType === "opencode.unknown");
    expect(kept.map(({ data }) => data.type)).toEqual(["memo", "tick", "song"]);
  });

  it("name a fork's parent, and charge it only its own", async () => {
    const session = await read([reply("a", "1"), reply("b", "2", at(9))], {
      fork: { sessionID: "ses_first" },
      ...at(5),
    });
    expect([session.header.parentSession, session.header.origin.subagent]).toEqual(["ses_first", undefined]);
    expect(tokensOf(session).input).toBe(10);
  });
});

describe("a database of both versions", () => {
  const older = [opencode.session(), opencode.prompt("msg_a", "stale"), opencode.reply("msg_b", "1")];
  const migrated = [prompt("a", "one"), reply("b", "1")];

  it.each([
    [1, "user: in two"],
    [3, "user: in one"],
  ])("has what each added after the migration, and follows the later", async (seconds, last) => {
    const later = opencode.message("msg_c", "user", [{ type: "text", text: "in one" }], at(seconds));
    const { home, database, open } = store([...older, later]);
    addVersion2(database, [...migrated, prompt("d", "in two", at(2))]);
    expect(await adapter.discover({ home })).toMatchObject({ sessions: [{}], problems: [] });
    const session = await open();
    expect([outline(session), messagesOf(session, "user").length]).toEqual([["user: one", "assistant: 1", last], 3]);
  });

  it("keeps the usage that the migration drops", async () => {
    const { database, open } = store([
      ...older.slice(0, 2),
      opencode.reply("msg_b", "1", { tokens: { input: 10, output: 5, reasoning: 2, total: 17 } }),
      opencode.message("msg_c", "user", [{ type: "compaction" }]),
      opencode.reply("msg_d", "So far.", { summary: true, finish: "stop", parentID: "msg_c" }),
    ]);
    addVersion2(database, [...migrated, record("c", "compaction", { status: "completed", summary: "So far." })], {
      version: "1.1.0",
    });
    const session = await open();
    expect([outline(session), tokensOf(session)]).toMatchObject([["summary: So far."], { input: 20, output: 12 }]);
  });

  it("gives a reply the parts, and a prompt the image, that lie in other tables", async () => {
    const { database, open } = store();
    addVersion2(database, [prompt("a", "see", { files: [{ mime: "image/png", uri: "media:ab" }] }), reply("b", [])]);
    database.exec(`CREATE TABLE blob (hash, data); INSERT INTO blob VALUES ('ab', x'${Buffer.from(PNG, "base64").toString("hex")}');
      CREATE TABLE session_part (message_id, session_id, ordinal, time_updated, data);
      INSERT INTO session_part VALUES ('msg_b', '${SES}', 0, 1, '{"type":"text","text":"half"}')`);
    const session = await open();
    expect([outline(session)[1], messagesOf(session, "user")[0].content[1].data]).toEqual(["assistant: half", PNG]);
  });

  it("loses only the row that is not JSON, and says so", async () => {
    const { database, open } = store();
    addVersion2(database, migrated);
    database.exec("UPDATE session_message SET data = '{cut' WHERE seq = 0");
    const session = await open();
    expect([outline(session), session.problems.length]).toEqual([["assistant: 1"], 1]);
  });

  it.each(["part WHERE id = 'msg_a_0'", "message WHERE id = 'msg_a'", "session_message WHERE seq = 0"])(
    "has another stamp after a change to an earlier row: %s",
    async (row) => {
      const { database, stamp } = store(older);
      addVersion2(database, migrated);
      const before = await stamp();
      database.exec(`UPDATE ${row.replace(" ", " SET time_updated = time_updated + 1 ")}`);
      expect(await stamp()).not.toBe(before);
    },
  );

  it("takes opencode's count of changes for the rows' times once it is large", async () => {
    const { database, stamp } = store(older);
    database.exec(`CREATE TABLE event_sequence (aggregate_id, seq); INSERT INTO event_sequence VALUES ('${SES}', 1);
      CREATE TABLE filler AS SELECT zeroblob(33 << 20)`);
    const before = await stamp();
    database.exec("UPDATE part SET time_updated = 1");
    expect(await stamp()).toBe(before);
    database.exec("UPDATE event_sequence SET seq = 2");
    expect(await stamp()).not.toBe(before);
  });
});

describe("older files", () => {
  const parent = [opencode.session(), opencode.prompt("a", "go"), opencode.reply("b", "gone")];
  const child = [opencode.session({ id: "ses_child", parentID: SES }), opencode.prompt("c", "dig")];

  it.each([1, 2])("of layout %i are a session with its subagents", async (layout) => {
    const home = scratchDir();
    const [file] = [parent, child].map((session) => putOlderFiles(home, layout, session));
    expect(await adapter.discover({ home })).toMatchObject({ sessions: [{ locator: `${file}#${SES}` }], problems: [] });
    const { session } = await adapter.open(`${file}#${SES}`, {});
    expect([outline(session), subagentsOf(session).length]).toEqual([["user: go", "assistant: gone"], 1]);
  });

  it("give way to each later store", async () => {
    const home = scratchDir();
    const locators = async () => (await adapter.discover({ home })).sessions.map(({ locator }) => locator);
    const [, second] = [1, 2].map((layout) => putOlderFiles(home, layout, parent));
    expect(await locators()).toEqual([`${second}#${SES}`]);
    const { database, path } = opencodeDatabase(home, parent);
    database.close();
    expect(await locators()).toEqual([`${path}#${SES}`]);
  });

  it("are read where a message holds its own parts, and the folder", async () => {
    const home = scratchDir();
    const toolInvocation = { state: "result", toolCallId: "t", toolName: "bash", args: {}, result: "no" };
    const metadata = {
      ...at(1),
      tool: { t: { exit: 1 } },
      assistant: { path: { cwd: "/srv/old" }, tokens: { input: 4 } },
    };
    const info = { id: "msg_a", role: "assistant", parts: [{ type: "tool-invocation", toolInvocation }], metadata };
    const file = putOlderFiles(home, 1, [{ info: { id: SES } }, { info, parts: [] }]);
    const { session } = await adapter.open(`${file}#${SES}`, {});
    expect([session.header.cwd, tokensOf(session).input]).toEqual(["/srv/old", 4]);
    expect(messagesOf(session, "toolResult")).toMatchObject([{ content: [{ text: "no" }], details: { exitCode: 1 } }]);
  });

  it("are a problem where a folder of parts cannot be read, and cost no other session", async () => {
    const home = scratchDir();
    const file = putOlderFiles(home, 2, parent);
    putOlderFiles(home, 2, [opencode.session({ id: "ses_other" }), opencode.prompt("c", "fine")]);
    const parts = join(dirname(file), "../../part/a");
    rmSync(parts, { recursive: true });
    symlinkSync(join(home, "unplugged"), parts);
    expect(await adapter.discover({ home })).toMatchObject({ sessions: [{}], problems: [{ place: file }] });
  });
});

describe("tokens", () => {
  const counts = { input: 100, output: 50, reasoning: 20, cache: { read: 30 } };

  it.each([
    ["1.3.15", "openai", {}, 100, 50],
    ["1.3.16", "openai", {}, 100, 70],
    ["1.14.0", "openai", {}, 100, 70],
    ["0.0.0-dev-1", "openai", {}, 100, 70],
    ["1.2.0", "openai", { total: 180 }, 100, 50],
    ["1.0.0", "openai", { total: 200 }, 100, 70],
    ["1.2.0", "google", {}, 100, 70],
    ["1.2.0", "xai", { reasoning: 60 }, 100, 110],
    ["1.0.61", "openai", {}, 70, 50],
    ["1.0.61", "anthropic", {}, 100, 50],
  ])("of %s from %s with %j count once, also in version 2's form", async (version, providerID, more, input, output) => {
    const { info } = opencode.session({ version });
    const document = { info, messages: [opencode.reply("a", "1", { providerID, tokens: { ...counts, ...more } })] };
    for (const form of [document, forVersion2(document)])
      expect(tokensOf(await load("opencode", JSON.stringify(form)))).toMatchObject({ input, output, cacheRead: 30 });
  });

  it("of version 2 have the reasoning apart, whichever version began the session", async () => {
    const own = reply("b", "2", { tokens: counts, time: { created: MS, streamed: MS } });
    expect(tokensOf(await read([reply("a", "1", { tokens: counts }), own], { version: "1.2.0" })).output).toBe(120);
  });
});

describe("a hand-off", () => {
  const source = sessionOf([
    user("Fix it"),
    assistant([
      toolCall("1", "bash", { command: "make" }),
      toolCall("2", "edit", { path: "/a", oldText: "x", newText: "y" }),
    ]),
    toolResult("1", "bash", "built"),
    toolResult("2", "edit", "edited"),
  ]);

  it("waits in version 2's form if that made the database, and is known as one", async () => {
    const { home, database } = store();
    addVersion2(database, []);
    const { session, messages, commands, path, id } = await handOff(source, "opencode", { places: placesIn(home) });
    expect(commands).toEqual([
      ["opencode", "session", "import", path],
      ["opencode", "--session", id],
    ]);
    const calls = messages
      .flatMap(({ role, content }) => (role === "assistant" ? content : []))
      .filter(({ name }) => name);
    expect(calls).toMatchObject([{ name: "shell" }, { name: "edit", arguments: { path: "/a" } }]);
    expect([calls.every(isCopiedCall), tokensOf(session).total]).toEqual([true, 0]);
    expect([...session.entries()].flatMap((entry) => handoffOf(entry)?.id ?? [])).toEqual([source.header.id]);
  });

  it.skipIf(process.platform === "win32")("names an opencode that does not start", async () => {
    const places = placesIn();
    chmodSync(put(join(places.home, "opencode"), "#!/bin/sh\necho broken >&2; exit 1"), 0o755);
    const written = writeHandoff(source, await writerOf("opencode"), { from: "pi", places, cwd: places.home });
    await expect(written).rejects.toThrow(/does not start.*broken/s);
  });
});
