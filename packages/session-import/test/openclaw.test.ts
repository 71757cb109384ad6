import { join } from "node:path";
import { sessionTitle } from "@baton/session-format";
import { assistant, chain, header, jsonl, scratchDir, toolCall, toolResult, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { AGENTS, openSession } from "../src/index.ts";
import { DATABASE, openClawDatabase, SESSIONS, zstd } from "./formats/openclaw.ts";
import { databaseAt, put } from "./stores.ts";
import { expectSound, ID, load, messagesOf, outline } from "./transcripts.ts";

const adapter = AGENTS.find(({ name }) => name === "openclaw");
const recordsOf = (...entries) => [header({ id: ID }), ...chain(entries)];
const HELLO = recordsOf(user("hi"), assistant("Hello."));
const SENDER = 'Sender (untrusted metadata):\n```json\n{\n  "id": "7"\n}\n```\n\n';
const STAMP = "[Sun 2026-03-01 09:00 GMT+1] ";

async function read(...entries) {
  const session = await load("openclaw", recordsOf(...entries));
  expectSound(session);
  expect([session.problems, session.notes]).toEqual([[], []]);
  return session;
}
const withFields = (entry, fields) => ({ ...entry, message: { ...entry.message, ...fields } });
const found = async (places) => (await adapter.discover(places)).sessions;

async function opened(locator) {
  const { session, source, close } = await openSession(locator);
  const result = { source, context: outline(session), title: sessionTitle(session), problems: session.problems };
  close();
  return result;
}

describe("a prompt", () => {
  it.each([
    `${SENDER}${STAMP}fix it`,
    'Sender: ⟦openclaw:ctx⟧\n```json\n{"id":"7"}\n```\n\nfix it',
    "Conversation context (untrusted, chronological):\n#1 Ann: hello\n\nfix it",
    `System: [2026-03-01 09:00:00 UTC] Exec completed\nSystem: more\n\n${SENDER}fix it`,
    "[Telegram Ann id:7 2026-03-01 09:00 UTC] fix it\n[message_id: 12]",
    `[Queued messages while agent was busy]\n\n---\nQueued #1\n${SENDER}fix it`,
    `[Bootstrap pending]\nRead the file.\n\n${STAMP}fix it`,
    `${STAMP}[Subagent Context] You are a subagent.\n\n[Subagent Task]: fix it`,
    "[cron:1 Nightly] fix it\nCurrent time: nine\n\nUse the message tool.",
  ])("is the typed part of %j", async (text) => {
    expect(outline(await read(user(text)))).toEqual([expect.stringMatching(/^injected: /), "user: fix it"]);
  });

  it.each(["[2026-03-01 09:00:00] ERROR why?", "System: Debian 13\n\nIt hangs.", " [a link](https://example.com)"])(
    "stays whole as %j",
    async (text) => expect(outline(await read(user(text)))).toEqual([`user: ${text}`]),
  );

  it("is no heartbeat, notice or message from another session", async () => {
    const routed = withFields(user("Done."), { provenance: { kind: "inter_session" } });
    const session = await read(user("[OpenClaw heartbeat poll]"), user(`${STAMP}[System Message] Ended.`), routed);
    expect(outline(session).map((line) => line.split(":")[0])).toEqual(["injected", "injected", "injected"]);
  });
});

describe("a conversation", () => {
  it("has a command's exit code, and no copy of what the gateway delivered", async () => {
    const output = toolResult("c1", "exec", "no\n\n(Command exited with code 3)");
    const session = await read(
      user("go"),
      assistant([{ type: "text", text: "[[reply_to_current]] On it." }, toolCall("c1", "exec", { command: "x" })]),
      assistant("On it.", { provider: "openclaw", model: "delivery-mirror" }),
      withFields(output, { details: { exitCode: 3, aggregated: "no" } }),
    );
    expect(outline(session)).toEqual(["user: go", "assistant: On it. [c1]", "c1: no"]);
    const [{ isError, details }] = messagesOf(session, "toolResult");
    expect([isError, details]).toEqual([true, { exitCode: 3 }]);
  });

  it("needs no header, and then has the id in its file's name", async () => {
    const session = await load("openclaw", HELLO.slice(1), { path: `/${ID}.jsonl` });
    expect(session).toMatchObject({ header: { id: ID }, problems: [], notes: [{ kind: "damaged-header" }] });
  });

  it("starts anew at a reset", async () => {
    const session = await read(user("one"), assistant("1"), { type: "reset", reason: "new" }, user("two"));
    expect(outline(session)).toEqual([expect.stringMatching(/^summary: .*cleared/), "user: two"]);
  });

  it("ends where a leaf record says, and not at an entry made on the side", async () => {
    const turns = [user("one"), assistant("1"), user("two")];
    for (const last of [[{ type: "leaf", targetId: "e3" }], []]) {
      const session = await read(
        ...turns,
        { ...assistant("2"), appendMode: last.length ? undefined : "side" },
        ...last,
      );
      expect(outline(session)).toEqual(["user: one", "assistant: 1", "user: two"]);
    }
  });
});

describe("its files", () => {
  it("are the transcripts and their archives, and none of the copies", async () => {
    const home = scratchDir();
    const time = "2026-03-01T09-00-00.000Z";
    const sessions = ["a.jsonl", `b.jsonl.deleted.${time}.zst`, `c.jsonl.reset.${time}`];
    const copies = [
      "a.trajectory.jsonl",
      `b.trajectory.jsonl.deleted.${time}`,
      `a.checkpoint.${ID}.jsonl`,
      "a.jsonl.bak-1",
    ];
    const at = (name) => join(home, SESSIONS, name);
    for (const name of [...sessions, ...copies])
      put(at(name), name.endsWith(".zst") ? zstd(jsonl(HELLO)) : jsonl(HELLO));
    expect((await found({ home })).map(({ locator }) => locator).sort()).toEqual(sessions.map(at));
    expect(await opened(at(sessions[1]))).toMatchObject({ source: "openclaw", title: "hi" });
    const others = (await adapter.storage()).otherCopies({ home }).map(({ path }) => path);
    expect(others).toEqual(expect.arrayContaining(copies.map(at)));
  });

  it("are found in a profile and in a moved folder, where its index tells them from Baton's own", async () => {
    const home = scratchDir();
    const [moved] = ["state", ".openclaw-work"].map((name) =>
      put(join(home, name, "agents/a/sessions/s.jsonl"), jsonl(HELLO)),
    );
    expect(await found({ home, env: { OPENCLAW_STATE_DIR: "~/state" } })).toHaveLength(2);
    expect((await opened(moved)).source).toBe("native");
    put(join(moved, "../sessions.json"), JSON.stringify({ "agent:a:main": { sessionId: ID } }));
    expect((await opened(moved)).source).toBe("openclaw");
    const { command } = await adapter.resume({ id: ID, locator: moved });
    expect(command).toEqual(["openclaw", "tui", "--session", "agent:a:main"]);
    expect(await adapter.resume({ id: "earlier", locator: moved })).toHaveProperty("obstacle");
  });
});

describe("its database", () => {
  it("gives a title and a key, and a stamp that follows the rows", async () => {
    const home = scratchDir();
    const { database, insert, locator } = openClawDatabase(home, HELLO.slice(0, 2));
    const [before] = await found({ home });
    insert("transcript_events", ID, 2, JSON.stringify(HELLO[2]), null);
    expect((await found({ home }))[0].stamp).not.toBe(before.stamp);
    database.exec("UPDATE session_nodes SET label = 'Mine'");
    expect(await opened(locator)).toMatchObject({ title: "Mine", problems: [] });
    expect((await adapter.resume({ id: ID, locator })).command.at(-1)).toBe("agent:main:main");
    database.close();
  });

  it("loses only the row that is damaged, and says so", async () => {
    const { database, insert, locator } = openClawDatabase(scratchDir(), HELLO);
    insert("transcript_events", ID, 3, null, Buffer.from("not zstd"));
    database.close();
    expect(await opened(locator)).toMatchObject({ context: { length: 2 }, problems: [{ kind: "unreadable-line" }] });
  });

  it.each(["file", "sqlite"])("reads a session from cold storage in %s", async (storage) => {
    const home = scratchDir();
    const { database, insert, locator } = openClawDatabase(home, []);
    const events = HELLO.map((record) => ({ kind: "event", row: { event_json: JSON.stringify(record) } }));
    const archive = zstd(jsonl([{ kind: "header" }, ...events]));
    database.exec("CREATE TABLE session_transcript_cold_archives (session_id, archive_name, last_seq, archive_blob)");
    insert("session_transcript_cold_archives", ID, "0a.jsonl.zst", 2, storage === "file" ? null : archive);
    database.close();
    if (storage === "file") put(join(home, SESSIONS, "cold/0a.jsonl.zst"), archive);
    expect(await found({ home })).toMatchObject([{ locator }]);
    expect((await opened(locator)).context).toEqual(["user: hi", "assistant: Hello."]);
  });

  it.each([
    ["schema_meta", 0],
    ["conversation", 1],
  ])("with only the table %s has %i problems", async (table, count) => {
    const home = scratchDir();
    databaseAt(join(home, DATABASE), `CREATE TABLE ${table} (id)`).database.close();
    expect(await adapter.discover({ home })).toMatchObject({ sessions: [], problems: { length: count } });
  });
});
