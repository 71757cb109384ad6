import { join } from "node:path";
import { sessionName, sumTotals } from "@baton/session-format";
import { jsonl, scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { AGENTS, openSession } from "../src/index.ts";
import { gemini, put } from "./formats.ts";
import { expectSound, ID, load, messagesOf, outline, subagentsOf } from "./transcripts.ts";

const { start, user, reply, call } = gemini;

async function read(records) {
  const session = await load("gemini", [start(), ...records]);
  expectSound(session);
  expect(session.problems).toEqual([]);
  return session;
}
const twoTurns = [user("a", "one"), reply("b", "1"), user("c", "two"), reply("d", "2")];

it("tells what was typed from what Gemini CLI added", async () => {
  const shell =
    "I ran the following shell command:\n```sh\nls\n```\n\nThis produced the following result:\n```\na\n```";
  const session = await read([
    user("a", "<session_context>\n- **Workspace Directories:**\n  - /srv/new\n</session_context>"),
    user("b", [{ text: "see @a" }, { text: "\n--- Content from referenced files ---" }, { text: "hi" }]),
    user("c", "Review it well.", { displayContent: [{ text: "/review" }] }),
    user("d", shell),
  ]);
  expect(outline(session).filter((line) => !line.startsWith("injected"))).toEqual([
    "user: see @a",
    "user: /review",
    "!ls: a",
  ]);
  expect(session.header.cwd).toBe("/srv/new");
});

it("gives results their exit code, patch and refusal, and takes cached tokens out of the input", async () => {
  const toolCalls = [
    call("1", {}, { output: "Output: no\nExit Code: 2" }),
    call("2", {}, { output: "ok" }, { name: "replace", resultDisplay: { fileDiff: "@@ -1 +1 @@" } }),
    call("3", {}, { error: "[Operation Cancelled] Reason: User denied execution." }, { status: "cancelled" }),
  ];
  const session = await read([
    reply("a", "", { toolCalls, tokens: { input: 100, cached: 60, output: 5, thoughts: 2 } }),
  ]);
  expect(messagesOf(session, "toolResult").map(({ details, isError }) => [details, isError])).toEqual([
    [{ exitCode: 2 }, true],
    [{ patch: "@@ -1 +1 @@" }, false],
    [{ declined: true }, true],
  ]);
  expect(sumTotals(session.entries()).tokens).toMatchObject({ input: 40, cacheRead: 60, output: 7 });
});

it.each([{ $rewindTo: "c" }, { $patch: { removeIds: ["c", "d"] } }, { $set: { messages: twoTurns.slice(0, 2) } }])(
  "keeps as a branch what %j takes back",
  async (operation) => {
    const session = await read([...twoTurns, operation, user("e", "three")]);
    expect(outline(session)).toEqual(["user: one", "assistant: 1", "user: three"]);
    expect(messagesOf(session, "user")).toHaveLength(3);
  },
);

it("keeps a turn that was stopped after its tools had run", async () => {
  const working = reply("b", "", { toolCalls: [call("1", {}, { output: "written" })] });
  const session = await read([user("a", "one"), working, { $rewindTo: "a" }, user("c", "stop")]);
  expect(outline(session)).toEqual(["user: one", "assistant: [1]", "1: written", "user: stop"]);
});

const copy = (id, text) => reply(id, [{ text }], { tokens: undefined, model: undefined });
const compressed = [
  user("s", "So far."),
  copy("k", "Got it. Thanks for the additional context!"),
  user("x", "two"),
  copy("y", "2"),
];

it.each([[[...compressed, { $patch: { removeIds: ["a", "b", "c", "d"] } }]], [[{ $set: { messages: compressed } }]]])(
  "makes one compaction of a compression, and shows no kept turn twice, case %#",
  async (records) => {
    const session = await read([...twoTurns, ...records, user("e", "three")]);
    expect(outline(session)).toEqual(["summary: So far.", "user: two", "assistant: 2", "user: three"]);
    expect([messagesOf(session, "user").length, session.path().length]).toEqual([3, session.nodes.length]);
  },
);

it("finds a session of the one-document kind, its folder and its subagent", async () => {
  const home = scratchDir();
  const chats = join(home, ".gemini/tmp/app/chats");
  const messages = [
    user("a", "go"),
    reply("b", "", { toolCalls: [call("t", {}, { output: "ok" }, { agentId: "x1" })] }),
  ];
  put(join(chats, "../.project_root"), "/srv/here\n");
  put(join(chats, "../logs.json"), "[]");
  put(
    join(chats, ID, "x1.jsonl"),
    jsonl([start({ sessionId: "x1", kind: "subagent" }), user("c", "dig"), reply("d", "found")]),
  );
  const path = put(
    join(chats, "session-1-0a1b2c3d.json"),
    JSON.stringify(start({ summary: "Named", messages }), null, 2),
  );
  const adapter = AGENTS.find(({ name }) => name === "gemini");
  expect(adapter.discover({ home }).sessions.map(({ locator }) => locator)).toEqual([path]);
  const { session, close } = await openSession(path);
  expect([session.header.cwd, sessionName(session), outline(session)[0]]).toEqual(["/srv/here", "Named", "user: go"]);
  expect(subagentsOf(session)).toMatchObject([{ toolCallId: "t", title: "dig" }]);
  close();
  put(`${path}l`, jsonl([start(), ...messages]));
  expect(adapter.discover({ home }).sessions.map(({ locator }) => locator)).toEqual([`${path}l`]);
});

it("reads the retention from settings that have comments", () => {
  const home = scratchDir();
  put(
    join(home, ".gemini/settings.json"),
    '{ "proxy": "http://localhost", // at work\n "general": { /* short */ "sessionRetention": { "maxAge": "1w" } } }',
  );
  expect(AGENTS.find(({ name }) => name === "gemini").retentionDays({ home })).toBe(7);
});
