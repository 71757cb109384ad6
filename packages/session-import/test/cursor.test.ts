import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { changeReader, sumTotals, toolAction } from "@baton/session-format";
import { jsonl, scratchDir } from "@baton/test-support";
import { describe, expect, it, vi } from "vitest";
import { cursor } from "../src/cursor/adapter.ts";
import { slugOf } from "../src/cursor/places.ts";
import { cursorTables } from "../src/cursor/tables.ts";
import { readDatabase } from "../src/files/sqlite.ts";
import { openSession } from "../src/index.ts";
import { bubble, cliStore, editorDatabase, FORMATS, query, TRANSCRIPT } from "./formats/cursor.ts";
import { put } from "./stores.ts";
import { expectSound, ID, messagesOf, outline, subagentsOf, TIME } from "./transcripts.ts";

const placesIn = (home) => ({ home, agentDir: join(home, "agent") });
const found = async (home) => (await cursor.discover(placesIn(home))).sessions;
const TURN = [bubble.prompt("p", "go"), bubble.reply("r", "ok")];

async function open(locator) {
  const { session } = await openSession(locator);
  expectSound(session);
  return session;
}

function changesIn(session) {
  const read = changeReader();
  return [...session.entries()].flatMap((entry) => read(entry, 0)?.changes ?? []);
}

describe("the editor", () => {
  const chat = (bubbles, fields?) => open(editorDatabase(scratchDir()).addChat(ID, bubbles, fields));

  it("makes one reply of a request's bubbles, with the model that its prompt chose", async () => {
    const session = await chat([
      bubble.prompt("p", "go", { modelInfo: { modelName: "m1" }, context: { selections: [{ text: "let a" }] } }),
      bubble.reply("t", "", { thinking: { text: "hm" } }),
      bubble.reply("x", "Looking."),
      bubble.call("c1", "read_file_v2", { targetFile: "/a" }, { contents: "A" }),
      bubble.call("c2", "run_terminal_cmd", { command: "false" }, { output: "no", exitCodeV2: 1 }),
      bubble.reply("y", "Done."),
    ]);
    const reply = "assistant: (hm) Looking. [c1] [c2]";
    expect(outline(session)).toEqual(["injected: let a", "user: go", reply, "c1: A", "c2: no", "assistant: Done."]);
    expect(messagesOf(session, "assistant").map(({ model }) => model)).toEqual(["m1", "m1"]);
    expect(messagesOf(session, "toolResult")[1]).toMatchObject({ isError: true, details: { exitCode: 1 } });
    expect(sumTotals(session.entries()).tokens.total).toBe(0);
  });

  it("gives an edit what it changed, in each form in which that is kept", async () => {
    const { set, addChat } = editorDatabase(scratchDir());
    for (const [name, text] of Object.entries({ a: "one\ntwo\n", b: "one\n2\n", none: "" }))
      set(`composer.content.${name}`, text);
    const contents = (before) => ({
      beforeContentId: `composer.content.${before}`,
      afterContentId: "composer.content.b",
    });
    const chunks = [{ diffString: "  one\n- two\n+ 2", oldStart: 1, newStart: 1, oldLines: 2, newLines: 2 }];
    const session = await open(
      addChat(ID, [
        TURN[0],
        bubble.call("c1", "edit_file_v2", { relativeWorkspacePath: "/f" }, contents("a")),
        bubble.call("c2", "edit_file", { target_file: "/f", code_edit: "…" }, { diff: { chunks } }),
        bubble.call("c3", "edit_file_v2", { relativeWorkspacePath: "/f" }, contents("none")),
        bubble.call("c4", "edit_file", { target_file: "/f" }, { diff: { chunks } }, { userDecision: "rejected" }),
      ]),
    );
    const edit = { kind: "edit", path: "/f", replacements: [{ oldText: "one\ntwo", newText: "one\n2" }] };
    const actions = messagesOf(session, "assistant")[0].content.map(toolAction);
    expect(actions).toEqual([edit, edit, { kind: "write", path: "/f", content: "one\n2\n" }, edit]);
    expect(changesIn(session).map(({ hunks }) => hunks[0].after)).toEqual(Array(3).fill(["one", "2"]));
  });

  it("keeps the bubbles that a chat no longer lists as a branch, and names one that is lost", async () => {
    const { set, addChat } = editorDatabase(scratchDir());
    addChat(ID, [bubble.prompt("old", "first try"), bubble.prompt("copy", "go")]);
    const locator = addChat(ID, [...TURN, bubble.reply("gone", "x")]);
    set(`bubbleId:${ID}:gone`, null);
    const session = await open(locator);
    expect(outline(session)).toEqual(["user: go", "assistant: ok"]);
    expect(messagesOf(session, "user").map(({ content }) => content[0].text)).toEqual(["go", "first try"]);
    expect(session.problems).toMatchObject([{ kind: "unreadable-line" }]);
  });

  it("starts the context at its latest summary", async () => {
    const summary = { summary: "So far.", clientShouldStartSendingFromInclusiveBubbleId: "p2" };
    const bubbles = [...TURN, bubble.prompt("p2", "more"), bubble.reply("r2", "fine")];
    const session = await chat(bubbles, { latestConversationSummary: { summary, lastBubbleId: "r2" } });
    expect(outline(session)).toEqual(["summary: So far.", "user: more", "assistant: fine"]);
  });

  it("lists neither a draft nor a subagent, which is part of its parent", async () => {
    const home = scratchDir();
    const { set, addChat } = editorDatabase(home);
    addChat("draft", []);
    set("composerData:nothing", null);
    addChat("child", [bubble.prompt("p", "look"), bubble.reply("r", "seen")]);
    const task = bubble.call("c1", "task_v2", { prompt: "look" }, { agentId: "child" });
    const locator = addChat(ID, [TURN[0], task], { subagentComposerIds: ["child"] });
    expect((await found(home)).map((one) => one.locator)).toEqual([locator]);
    expect(JSON.stringify(subagentsOf(await open(locator)))).toMatch(/"c1".*seen/);
  });

  it("finds a chat's folder through the workspace that lists it, and reads the chats that a workspace holds", async () => {
    const home = scratchDir();
    const locator = editorDatabase(home).addChat(ID, TURN);
    const { path, set } = editorDatabase(home, "workspaceStorage/abc");
    put(join(path, "../workspace.json"), JSON.stringify({ folder: "file:///c%3A/my%20app" }));
    const allComposers = [
      { composerId: ID, conversation: TURN.slice(0, 1) },
      { composerId: "old", conversation: TURN },
    ];
    set("composer.composerData", { allComposers }, "ItemTable");
    const bubbles = [
      { type: "user", id: "1", text: "go" },
      { type: "ai", id: "2", rawText: "ok" },
    ];
    set("workbench.panel.aichat.view.aichat.chatdata", { tabs: [{ tabId: "tab", bubbles }] }, "ItemTable");
    const locators = (await found(home)).map((one) => one.locator);
    expect(locators.sort()).toEqual([locator, `${path}#${ID}`, `${path}#old`, `${path}#tab`]);
    for (const session of await Promise.all(locators.toSpliced(1, 1).map(open)))
      expect([session.header.cwd, outline(session)]).toEqual(["c:\\my app", ["user: go", "assistant: ok"]]);
  });

  it("looks again, in a large database, only at the chats that changed and the latest few", () => {
    const { path, database, set, addChat } = editorDatabase(scratchDir());
    database.exec("INSERT INTO cursorDiskKV VALUES ('agentKv:blob:0', zeroblob(34000000))");
    for (let at = 0; at < 30; at++) addChat(`c${at}`, TURN, { lastUpdatedAt: 1000 - at });
    const looked = [];
    const ask = (earlier) =>
      readDatabase(path, (query) =>
        cursorTables.sessions((sql, ...values) => looked.push(...values) && query(sql, ...values), path, earlier),
      );
    const before = readDatabase(path, (query) => cursorTables.sessions(query, path, []));
    looked.push("");
    // The new row gets the number of one that was deleted.
    database.exec("DELETE FROM cursorDiskKV WHERE key GLOB '*:c29*'");
    set("bubbleId:c20:r", bubble.reply("r", "no"));
    database.exec(`UPDATE cursorDiskKV SET value = json_set(value, '$.name', 'N') WHERE key = 'composerData:c21'`);
    const changed = ask(before).filter(({ id, state }) => state !== before.find((one) => one.id === id).state);
    expect(changed.map(({ id }) => id)).toEqual(["c20", "c21"]);
    expect(looked.filter((key) => key.startsWith("composerData:"))).toHaveLength(10);
  });

  it("takes no lock on a database without a log, and reads again what was written meanwhile", () => {
    const { path, database, set } = editorDatabase(scratchDir());
    database.exec("PRAGMA journal_mode = DELETE; PRAGMA busy_timeout = 0");
    const write = vi.fn().mockImplementationOnce(() => {
      // The clock of a file system ticks in steps.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      set("new", "row");
    });
    const rows = readDatabase(path, (query) => [query("SELECT key FROM cursorDiskKV"), write()][0]);
    expect([rows, existsSync(`${path}-journal`)]).toEqual([[{ key: "new" }], false]);
  });
});

describe("the CLI", () => {
  it("gives what was summarized and then the rest, without the harness's words", async () => {
    const info = { role: "user", content: "<user_info>\nWorkspace Path: /elsewhere\n</user_info>" };
    const stamped = `<timestamp>Sunday, Mar 1, 2026, 2:31 PM (UTC+5:30)</timestamp>\n${query("then")[0].text}`;
    const result = "Exit code: 2\n\nCommand output:\n\n```\nnope\n```\n\nCommand completed in 4 ms.";
    const messages = [
      { role: "system", content: "You are…" },
      { role: "user", content: [{ type: "text", text: stamped }] },
      {
        role: "assistant",
        content: [{ type: "tool-call", toolCallId: "c1", toolName: "Shell", args: { command: "x" } }],
      },
      { role: "tool", content: [{ type: "tool-result", toolCallId: "c1", toolName: "Shell", result }] },
    ];
    const archived = [info, { role: "user", content: query("first") }];
    const session = await open(cliStore(scratchDir(), messages, { archived, name: "Named" }));
    expect(outline(session)).toEqual([
      `injected: ${info.content}`,
      "user: first",
      "user: then",
      "assistant: [c1]",
      "c1: nope",
    ]);
    expect(session.header).toMatchObject({ title: "Named", cwd: "/srv/app", timestamp: TIME });
    const last = { timestamp: "2026-03-01T09:01:00.000Z", message: { details: { exitCode: 2 } } };
    expect([...session.entries()].at(-1)).toMatchObject(last);
  });
});

describe("transcripts", () => {
  it("reads plain text, and counts its edits although it has no results", async () => {
    const text = `user:
<attached_files>x</attached_files>
<user_query>
write it
</user_query>

assistant:
<think>
hm
</think>
Writing.

[Tool call] write
  file_path: /srv/app/a.yml
  contents: job:
  name: one
  file_path: two

[Tool result] write

assistant:
Done.
`;
    const home = scratchDir();
    const path = put(
      join(home, `.cursor/projects/srv-app/agent-transcripts/${ID}.txt`),
      `\ufeff${text.replaceAll("\n", "\r\n")}`,
    );
    expect((await found(home)).map((one) => one.locator)).toEqual([path]);
    const session = await open(path);
    expect(outline(session).join("|")).toMatch(
      /^injected: <attached_files>x<\/attached_files>\|user: write it\|assistant: \(hm\) Writing\. \[.*not record.*\|assistant: Done\.$/,
    );
    expect(session.header).toMatchObject({ id: ID, cwd: "/srv/app" });
    expect(changesIn(session)).toMatchObject([
      { path: "/srv/app/a.yml", hunks: [{ after: ["job:", "  name: one", "  file_path: two"] }] },
    ]);
  });

  it("belongs to the one folder that has its slug, and to none if two do", async () => {
    const home = scratchDir();
    const [project, twin] = [join(home, "my.app"), join(home, "my/app")];
    const path = join(home, TRANSCRIPT.replace("srv-app", slugOf(project)));
    put(path, jsonl(FORMATS["cursor/transcript"].write([{ prompt: "go" }])));
    mkdirSync(project);
    expect((await open(path)).header.cwd).toBe(project);
    mkdirSync(twin, { recursive: true });
    expect((await open(path)).header.cwd).toBe("");
  });

  it("has its subagents, which are sessions of their own once it is gone", async () => {
    const home = scratchDir();
    const lines = (prompt) => jsonl(FORMATS["cursor/transcript"].write([{ prompt }, { text: "ok" }]));
    const child = put(join(home, TRANSCRIPT, "../subagents/helper.jsonl"), lines("look"));
    expect(await found(home)).toMatchObject([{ locator: child }]);
    expect((await open(child)).header).toMatchObject({ parentSession: ID, origin: { subagent: true } });
    const parent = put(join(home, TRANSCRIPT), lines("go"));
    expect(await found(home)).toMatchObject([{ locator: parent }]);
    expect(JSON.stringify(subagentsOf(await open(parent)))).toContain("look");
  });
});
