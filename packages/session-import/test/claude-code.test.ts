import { sessionName, sumTotals } from "@baton/session-format";
import { describe, expect, it } from "vitest";
import {
  bytesOf,
  claude,
  expectSound,
  fileOf,
  ID,
  load,
  messagesOf,
  outline,
  PNG,
  subagentsOf,
} from "./transcripts.ts";

const { user, reply, use, result, file } = claude;

async function read(records, options?) {
  const session = await load("claude-code", file(records), options);
  expectSound(session);
  return session;
}
const context = async (records) => outline(await read(records));
const attachment = (fields, more = {}) => ({ type: "attachment", attachment: fields, ...more });

describe("replies", () => {
  it("joins fragments that results fall between", async () => {
    expect(
      await context([user("go"), reply("m", use("a")), result("a", "1"), reply("m", use("b")), result("b", "2")]),
    ).toEqual(["user: go", "assistant: [a] [b]", "a: 1", "b: 2"]);
  });

  it("makes no branch of parallel calls, or of what hangs off their results", async () => {
    const session = await read([
      user("go"),
      reply("m", use("a")),
      reply("m", use("b")),
      result("b", "2"),
      attachment({ type: "hook_additional_context", content: ["linted"] }),
      result("a", "1", { parentUuid: "u2" }),
      reply("n", "done"),
    ]);
    expect(outline(session)).toEqual([
      "user: go",
      "assistant: [a] [b]",
      "b: 2",
      "a: 1",
      "injected: linted",
      "assistant: done",
    ]);
    expect(session.path()).toHaveLength(session.nodes.length);
  });

  it("keeps turns apart where a gateway gave every reply one id", async () => {
    const records = [user("one"), reply("m", "1"), user("two"), reply("m", "2"), reply("m", "3")];
    expect(await context(records)).toEqual(["user: one", "assistant: 1", "user: two", "assistant: 2 3"]);
  });

  it("pairs the calls that the API ran itself with their results", async () => {
    const page = { type: "web_search_result", url: "https://example.com/", encrypted_content: "opaque" };
    const hosted = (id, name, content) => [
      reply("m", { type: "server_tool_use", id, name, input: {} }),
      reply("m", { type: `${name}_tool_result`, tool_use_id: id, content }),
    ];
    const session = await read([
      user("go"),
      ...hosted("a", "web_search", [page]),
      ...hosted("b", "advisor", { type: "advisor_result", text: "Retry." }),
      ...hosted("c", "advisor", { type: "advisor_tool_result_error" }),
      reply("m", "done"),
    ]);
    expect(outline(session).slice(1, 4)).toEqual([
      "assistant: [a] [b] [c] done",
      'a: {"type":"web_search_result","url":"https://example.com/"}',
      "b: Retry.",
    ]);
    expect(messagesOf(session, "toolResult").map((result) => result.isError)).toEqual([false, false, true]);
  });

  it("counts a reply's last usage once", async () => {
    const usage = (output_tokens) => ({
      usage: { input_tokens: 3, cache_read_input_tokens: 20, cache_creation_input_tokens: "100", output_tokens },
    });
    const session = await read([user("go"), reply("m", "a", {}, usage(6)), reply("m", "b", {}, usage(148))]);
    expect(sumTotals(session.entries()).tokens).toEqual({
      input: 3,
      output: 148,
      cacheRead: 20,
      cacheWrite: 100,
      total: 271,
    });
  });

  it("keeps a cost where one was recorded", async () => {
    const session = await read([user("go"), reply("m", "a", { costUSD: 0.25 })]);
    expect(sumTotals(session.entries())).toMatchObject({ cost: 0.25, costUnknown: false });
  });

  it("takes <synthetic> for no model, and keeps empty and redacted thinking", async () => {
    const session = await read([
      user("go"),
      reply("m", { type: "thinking", thinking: "", signature: "s" }),
      reply("m", { type: "redacted_thinking", data: "d" }),
      reply("x", "No response requested.", {}, { model: "<synthetic>" }),
      reply("y", "API Error: 529", { isApiErrorMessage: true }, { model: "<synthetic>" }),
    ]);
    expect(sumTotals(session.entries()).models).toEqual(["anthropic/claude-test"]);
    expect(messagesOf(session, "assistant")).toMatchObject([
      { content: [{ thinkingSignature: "s" }, { redacted: true }] },
      { stopReason: "error", errorMessage: "API Error: 529" },
    ]);
  });

  it("reads every shape of result, and leaves a call unanswered", async () => {
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } };
    const session = await read([
      user("go"),
      ...[use("a"), use("b", "Read"), use("c", "ToolSearch"), use("d"), use("e")].map((call) => reply("m", call)),
      result("a", "Exit code 2\nno", { toolUseResult: "Error" }, { is_error: true }),
      result("b", [image], { toolUseResult: [image] }),
      result("c", [{ type: "tool_reference", tool_name: "Cron" }]),
      result("d", "<persisted-output>\nOutput too large. Full output saved to: /t/d.txt\n\nPreview"),
    ]);
    expect(messagesOf(session, "toolResult")).toMatchObject([
      { toolName: "Bash", isError: true, details: { exitCode: 2 } },
      { toolName: "Read", content: [{ type: "image", data: PNG, mimeType: "image/png" }] },
      { content: [{ text: "[Tool loaded: Cron]" }] },
      { details: { fullOutputPath: "/t/d.txt" } },
    ]);
    expect(fileOf(session).split(PNG)).toHaveLength(2);
  });
});

describe("the tree", () => {
  const start = [user("one"), reply("m", "1")];

  it("keeps both sides of a rewind, the later one active", async () => {
    const session = await read([...start, user("two"), reply("n", "2"), user("three", { parentUuid: "u2" })]);
    expect(outline(session)).toEqual(["user: one", "assistant: 1", "user: three"]);
    expect(messagesOf(session, "user")).toHaveLength(3);
  });

  it("does not let a closing command or a teammate hide the conversation", async () => {
    const session = await read([
      user("note", { isMeta: true }),
      ...start,
      user("<bash-input>pwd</bash-input>", { parentUuid: "u1" }),
      user("hello", { parentUuid: "u1", teamName: "crew" }),
    ]);
    expect(outline(session)).toEqual(["injected: note", "user: one", "assistant: 1"]);
    expect(messagesOf(session, "bashExecution")).toHaveLength(1);
  });

  it("follows the chain through records that are no messages", async () => {
    const carriers = [
      { type: "progress" },
      attachment({ type: "skill_listing" }),
      { type: "system", subtype: "turn_duration" },
    ];
    expect(await context([...start, ...carriers, user("two")])).toEqual(["user: one", "assistant: 1", "user: two"]);
  });

  it.each([
    ["a missing parent", [user("two", { parentUuid: "gone" }), reply("n", "2")], ["missing-parent"]],
    ["a second root", [user("two", { parentUuid: null }), reply("n", "2")], []],
    ["a late parent", [reply("n", "2", { parentUuid: "u4" }), user("two", { parentUuid: "u2" })], []],
    ["a cycle", [reply("n", "2", { parentUuid: "u4" }), user("two")], ["parent-cycle"]],
    ["time running backwards", [user("two", { timestamp: "2001-01-01T00:00:00Z" }), reply("n", "2")], []],
    ["a record written twice", [user("two"), user("two", { uuid: "u3", parentUuid: "u2" }), reply("n", "2")], []],
    ["one id on two records", [user("two"), reply("n", "2", { uuid: "u3" })], ["repeated-id"]],
  ])("strands nothing after %s", async (_, records, kinds) => {
    const session = await read([...start, ...records]);
    expect(outline(session)).toEqual(["user: one", "assistant: 1", "user: two", "assistant: 2"]);
    expect(session.problems.map((problem) => problem.kind)).toEqual(kinds);
  });

  it("links a long chain that is written backwards", async () => {
    const records = file(Array.from({ length: 20_000 }, (_, at) => user(`p${at}`))).reverse();
    expect((await load("claude-code", records)).path()).toHaveLength(20_000);
  });

  const boundary = (compactMetadata) => [
    { type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "u4", compactMetadata },
    user("So far.", { isCompactSummary: true }),
  ];
  const twoTurns = [...start, user("two"), reply("n", "2")];

  it("makes one compaction of its two records, and none of a microcompaction", async () => {
    const micro = { type: "system", subtype: "microcompact_boundary" };
    const session = await read([...twoTurns, ...boundary({ preTokens: 900 }), user("three"), micro, user("four")]);
    expect(outline(session)).toEqual(["summary: So far.", "user: three", "user: four"]);
    expect(session.path()).toHaveLength(session.nodes.length);
    expect([...session.entries()].filter((entry) => entry.type === "compaction")).toMatchObject([
      { tokensBefore: 900 },
    ]);
  });

  it("keeps a preserved tail in the context", async () => {
    const kept = boundary({ preservedSegment: { headUuid: "u3", tailUuid: "u4", anchorUuid: "u6" } });
    expect(await context([...twoTurns, ...kept])).toEqual(["summary: So far.", "user: two", "assistant: 2"]);
  });
});

describe("the header", () => {
  it("takes the session id that the file's name or most records have, and the first cwd", async () => {
    const records = [user("one", { sessionId: "old" }), reply("m", "1"), user("two", { cwd: "/srv/app/sub" })];
    expect((await read(records)).header).toMatchObject({ id: ID, cwd: "/srv/app" });
    expect((await read(records, { path: "/p/old.jsonl" })).header.id).toBe("old");
  });

  it("follows a session that was moved to another project", async () => {
    const session = await read([user("one"), { type: "relocated", relocatedCwd: "/srv/new", loose: true }]);
    expect([session.header.cwd, session.problems]).toEqual(["/srv/new", []]);
  });

  it.each([
    [[{ type: "summary", summary: "Other", leafUuid: "elsewhere" }], undefined],
    [[{ type: "summary", summary: "Own", leafUuid: "u1" }], "Own"],
    [
      [
        { type: "ai-title", aiTitle: "Guess" },
        { type: "summary", summary: "Own", leafUuid: "u1" },
      ],
      "Guess",
    ],
    [
      [
        { type: "custom-title", customTitle: "Mine" },
        { type: "ai-title", aiTitle: "Guess" },
      ],
      "Mine",
    ],
  ])("titles %j as %s", async (notes, title) => {
    expect(sessionName(await read([user("one"), ...notes.map((note) => ({ ...note, loose: true }))]))).toBe(title);
  });
});

describe("user records", () => {
  const blocks = (...texts) => texts.map((text) => ({ type: "text", text }));

  it.each([
    "<command-name>/clear</command-name>\n<command-message>clear</command-message>",
    "<local-command-stdout>Bye</local-command-stdout>",
    "[Request interrupted by user for tool use]",
    "<task-notification>done</task-notification>\nRead the output file.",
  ])("does not take %j for a prompt", async (text) => {
    expect(await context([user(text)])).toEqual([`injected: ${text}`]);
  });

  it("classifies each block, and each part of one", async () => {
    const opened = "<ide_opened_file>a.ts</ide_opened_file>";
    const reminder = "<system-reminder>be brief</system-reminder>";
    expect(
      await context([user(blocks(opened, "why?")), user(`${opened} how?\n${reminder}`), user("<div>typed</div>")]),
    ).toEqual([
      `injected: ${opened}`,
      "user: why?",
      `injected: ${opened}\n${reminder}`,
      "user: how?",
      "user: <div>typed</div>",
    ]);
  });

  it("shows a slash command that the model answered as it was typed", async () => {
    const command = "<command-name>/review</command-name><command-args>the parser</command-args>";
    expect(await context([user(command), user("Review it well.", { isMeta: true })])).toEqual([
      "user: /review the parser",
      "injected: Review it well.",
    ]);
  });

  it("joins a typed shell command and its output", async () => {
    const output = "<bash-stdout>a</bash-stdout><bash-stderr>b</bash-stderr>";
    expect(await context([user("<bash-input>ls</bash-input>"), user(output)])).toEqual(["!ls: a\nb"]);
  });

  it("keeps input that exists only as an attachment", async () => {
    const queued = (prompt, commandMode) => attachment({ type: "queued_command", prompt, commandMode });
    expect(await context([queued("also this", "prompt"), queued("job ended", "task-notification")])).toEqual([
      "user: also this",
      "injected: job ended",
    ]);
  });
});

describe("subagents", () => {
  const task = (id, prompt) => reply("m", use(id, "Task", { prompt, description: `Do ${prompt}` }));
  const side = { isSidechain: true };
  const own = (agentId) => [user("dig", { ...side, agentId }), reply("s", "found", { ...side, agentId })];

  it("ties interleaved inline sidechains to their calls, outside the context and totals", async () => {
    const session = await read([
      user("go"),
      task("a", "left"),
      task("b", "right"),
      user("right", { ...side, parentUuid: null }),
      user("left", { ...side, parentUuid: null }),
      reply("r", "R", { ...side, parentUuid: "u4" }),
      reply("l", "L", { ...side, parentUuid: "u5" }),
      result("a", "1", { parentUuid: "u3" }),
      result("b", "2"),
    ]);
    expect(outline(session)).toEqual(["user: go", "assistant: [a] [b]", "a: 1", "b: 2"]);
    expect(sumTotals(session.entries()).tokens.total).toBe(15);
    const works = subagentsOf(session).map((work) => [
      work.toolCallId,
      work.title,
      work.entries.at(-1).message.content[0].text,
    ]);
    expect(works).toEqual([
      ["b", "Do right", "R"],
      ["a", "Do left", "L"],
    ]);
  });

  it("ties a subagent's file by agentId, keeps one that nothing names, and survives a bad one", async () => {
    const subagents = () => [
      { agentId: "x1", chunks: [bytesOf(file(own("x1")))] },
      { agentId: "x2", chunks: [bytesOf(file(own("x2")))] },
      { agentId: "x3", chunks: [bytesOf("junk\n")] },
    ];
    const session = await read(
      [user("go"), task("a", "other"), result("a", "1", { toolUseResult: { agentId: "x1" } })],
      { subagents },
    );
    expect(subagentsOf(session).map((work) => work.toolCallId)).toEqual(["a", undefined]);
    expect(session.problems).toHaveLength(1);
  });

  it("opens a subagent's file alone under an id of its own", async () => {
    const session = await read(own("x1"));
    expect(outline(session)).toEqual(["user: dig", "assistant: found"]);
    expect(session.header).toMatchObject({ id: `agent-x1-${ID}`, parentSession: ID, origin: { subagent: true } });
  });
});
