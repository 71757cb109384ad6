import { join } from "node:path";
import { chargesIn, sessionTitle, sumTotals, toolKind, withSubagents } from "@baton/session-format";
import { jsonl, scratchDir } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { AGENTS, detectSource, openSession } from "../src/index.ts";
import { FORMATS, qwen } from "./formats/qwen.ts";
import { put } from "./stores.ts";
import { bytesOf, claude, expectSound, ID, load, messagesOf, outline, subagentsOf } from "./transcripts.ts";

const { user, reply, call, result, system, request } = qwen;
const adapter = AGENTS.find(({ name }) => name === "qwen");
const PROJECT = ".qwen/projects/-srv-app";
const HELLO = jsonl(qwen.file([user("hi"), reply("Hello.")]));

async function read(...records) {
  const session = await load("qwen", qwen.file(records));
  expectSound(session);
  expect(session.problems).toEqual([]);
  return session;
}
const tokensOf = (session) => sumTotals(session.entries()).tokens;
const found = async (places) => (await adapter.discover(places)).sessions;

describe("its records", () => {
  it("are told from Claude Code's, in a subagent's file too", () => {
    expect(detectSource(bytesOf(qwen.file([user("hi", { isSidechain: true })])))).toBe("qwen");
    expect(detectSource(bytesOf(claude.file([claude.user("hi", { version: "0.2.9" })])))).toBe("claude-code");
    const bare = { uuid: "u1", parentUuid: null, sessionId: ID, ...claude.user("hi") };
    expect(detectSource(bytesOf([bare]))).toBe("claude-code");
  });

  it("keep what was typed apart from what was added", async () => {
    const session = await read(
      user(["see @a", "\n--- Content from referenced files ---", "A"]),
      user(["go", "<qwen:user-prompt-submit-context>x</qwen:user-prompt-submit-context>"]),
      user("\n[User message received during tool execution]: stop", { subtype: "mid_turn_user_message" }),
      user("A task ended.", { subtype: "notification", systemPayload: { displayText: "Done" } }),
      user("the long form", { systemPayload: { displayText: "short" } }),
      system("slash_command", { phase: "invocation", rawCommand: "/stats" }),
      system("slash_command", { phase: "invocation", rawCommand: "/review", sentToModel: true }),
      user("Review this code with care."),
    );
    const prompts = outline(session).filter((line) => line.startsWith("user: "));
    expect(prompts).toEqual(["see @a", "go", "stop", "short", "/review"].map((text) => `user: ${text}`));
    expect(outline(session)).toHaveLength(11);
  });

  it("join the pieces of a reply, and keep a result beside its call", async () => {
    const session = await read(
      user("go"),
      reply([{ text: "hm", thought: true }]),
      reply([call("c1")], { uuid: "u2", parentUuid: "u1" }),
      qwen.message("assistant", call("c2", { todos: [] }, "todo_write"), { parentUuid: "u2" }),
      system("slash_command", { phase: "invocation", rawCommand: "/stats" }),
      result("c1", "one"),
      result("c2", "two"),
    );
    expect(outline(session)).toEqual([
      "user: go",
      "assistant: (hm) [c1] [c2]",
      "c1: one",
      "c2: two",
      "injected: /stats",
    ]);
    expect(tokensOf(session).total).toBe(15);
    expect(toolKind(messagesOf(session, "assistant")[0].content[2])).toBe("plan");
  });

  it("give a command's output and exit code, and an edit's patch", async () => {
    const error = "Command: x\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 3\nSignal: (none)";
    const toolCallResult = { callId: "c2", resultDisplay: { fileDiff: "+b" } };
    const session = await read(
      user("go"),
      reply([call("c1"), call("c2", {}, "edit")]),
      qwen.message("tool_result", qwen.response("c1", { error })),
      qwen.message("tool_result", qwen.response("c2", { output: "ok" }, "edit"), { toolCallResult }),
    );
    expect(messagesOf(session, "toolResult")).toMatchObject([
      { content: [{ text: "no" }], isError: true, details: { exitCode: 3 } },
      { isError: false, details: { patch: "+b" } },
    ]);
  });

  it.each([
    ["u2", ["user: one", "assistant: 1", "user: again"]],
    [null, ["user: again"]],
  ])("make a branch of a rewind to %s", async (parentUuid, context) => {
    const turns = [user("one"), reply("1"), user("two"), reply("2")];
    const session = await read(turns, system("rewind", {}, { parentUuid }), user("again"));
    expect(outline(session)).toEqual(context);
    expect(messagesOf(session, "user")).toHaveLength(3);
  });

  it("give a compaction that keeps what the new history has", async () => {
    const [one, two] = [user("one"), user("two")];
    const start = [user("In short."), reply("Got it. Thanks for the additional context!")];
    const compressedHistory = [...start, two, reply("2")].map(({ message }) => message);
    const session = await read(one, reply("1"), two, reply("2"), system("chat_compression", { compressedHistory }));
    expect(outline(session)).toEqual(["summary: In short.", "user: two", "assistant: 2"]);
  });

  it("name the title, the branch and a fork's parent", async () => {
    const copied = user("hi", { gitBranch: "main", forkedFrom: { sessionId: "elder" } });
    const session = await read(copied, system("custom_title", { customTitle: "Mine" }));
    expect(sessionTitle(session)).toBe("Mine");
    expect(session.header).toMatchObject({ parentSession: "elder", gitBranches: ["main"] });
  });
});

describe("usage", () => {
  it.each([
    [130, 30],
    [150, 50],
  ])("counts cached and thinking tokens once, with a total of %i", async (totalTokenCount, output) => {
    const counts = { promptTokenCount: 100, cachedContentTokenCount: 60, candidatesTokenCount: 30 };
    const usageMetadata = { ...counts, thoughtsTokenCount: 20, totalTokenCount };
    expect(tokensOf(await read(user("go"), reply("ok", { usageMetadata })))).toMatchObject({
      input: 40,
      cacheRead: 60,
      output,
    });
  });

  it("counts a request that left no reply", async () => {
    const session = await read(user("go"), request(), reply("ok"), request({ input_token_count: 100 }));
    expect(tokensOf(session).total).toBe(120);
  });
});

describe("its store", () => {
  const work = jsonl(qwen.file([user("look", { isSidechain: true }), reply("Seen.", { model: undefined })]));

  it("has a subagent beside its call, and counts its tokens once under their model", async () => {
    const home = scratchDir();
    const task = [user("go"), reply(call("c1", { prompt: "look" }, "agent")), request({ subagent_name: "scout" })];
    const path = put(join(home, PROJECT, `chats/${ID}.jsonl`), jsonl(qwen.file([task, result("c1", "Seen.")])));
    const own = put(join(home, PROJECT, `subagents/${ID}/agent-scout.jsonl`), work);
    expect(await found({ home })).toMatchObject([{ locator: path }]);
    expect((await adapter.rawFiles(path, { home })).map((file) => file.path)).toEqual([path, own]);
    const { session, close } = await openSession(path);
    expect(subagentsOf(session)).toMatchObject([{ toolCallId: "c1" }]);
    expect(JSON.stringify([...withSubagents(session.entries())])).toContain('"text":"look"');
    expect([...chargesIn(session.entries())].map(({ model }) => model)).toEqual(["qwen-test", "qwen-test"]);
    close();
  });

  it("lists an archived session and a subagent whose parent is gone, and no ledger", async () => {
    const home = scratchDir();
    put(join(home, PROJECT, "chats/archive/old.jsonl"), HELLO);
    put(join(home, PROJECT, "chats/old.ledger.jsonl"), "{}\n");
    put(join(home, PROJECT, "subagents/gone/agent-scout.jsonl"), work);
    expect((await found({ home })).map(({ parentId }) => parentId)).toEqual([undefined, "gone"]);
  });

  it("moves with its variables and its setting", async () => {
    const home = scratchDir();
    const locator = put(join(home, `moved/projects/p/chats/${ID}.jsonl`), HELLO);
    for (const name of ["QWEN_HOME", "QWEN_RUNTIME_DIR"])
      expect(await found({ home, env: { [name]: "~/moved" } })).toMatchObject([{ locator }]);
    const settings = '{"advanced": {\n// "runtimeOutputDir": "~/x",\n"runtimeOutputDir": "~/moved"}}';
    put(join(home, ".qwen/settings.json"), settings);
    expect(await found({ home })).toMatchObject([{ locator }]);
  });

  it("gives an early session the folder that a later one names, and no way to resume", async () => {
    const home = scratchDir();
    const content = "see @a\n--- Content from referenced files ---A";
    const locator = FORMATS["qwen/early"].store(home, [qwen.early([{ type: "user", content }])]);
    put(join(home, PROJECT, "chats/later.jsonl"), HELLO);
    const { session, close } = await openSession(locator);
    expect([session.header.cwd, sessionTitle(session)]).toEqual(["/srv/app", "see @a"]);
    expect(await adapter.resume({ id: ID, locator })).toHaveProperty("obstacle");
    close();
  });
});
