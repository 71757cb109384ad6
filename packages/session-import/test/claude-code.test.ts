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
    expect(outline(session).slice(1)).toEqual([
      "assistant: [a]",
      'a: {"type":"web_search_result","url":"https://example.com/"}',
      "assistant: [b]",
      "b: Retry.",
      "assistant: [c]",
      expect.stringMatching(/^c: /),
      "assistant: done",
    ]);
    expect(sumTotals(session.entries()).tokens.total).toBe(15);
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

  it("ties interleaved inline sidechains to their calls, outside the context and inside the totals", async () => {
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
    expect(sumTotals(session.entries()).tokens.total).toBe(45);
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

describe("what was typed while Claude worked", () => {
  const queue = (operation, content?) => ({ type: "queue-operation", operation, content, loose: true });
  const working = [user("go"), queue("enqueue", "use tabs"), reply("m", use("a")), queue("remove"), result("a", "1")];
  const steered = ["user: go", "assistant: [a]", "a: 1", "user: use tabs", "assistant: ok"];

  it("is a prompt before the reply that it reached", async () => {
    expect(await context([...working, reply("n", "ok")])).toEqual(steered);
  });

  it.each([[attachment({ type: "queued_command", prompt: "use tabs" })], [user("use tabs")]])(
    "shows once where %j repeats it",
    async (repeat) => expect(await context([...working, repeat, reply("n", "ok")])).toEqual(steered),
  );

  it("is not taken for the same words typed in a later turn", async () => {
    const later = [queue("enqueue", "use tabs"), queue("dequeue"), user("use tabs")];
    expect(await context([...working, reply("n", "ok"), ...later])).toEqual([...steered, "user: use tabs"]);
  });

  it("is kept if Claude Code quit first, and not if it was taken back", async () => {
    const typed = [user("go"), reply("m", "1"), queue("enqueue", "more")];
    expect((await context(typed)).at(-1)).toBe("user: more");
    expect((await context([...typed, user("next day")])).slice(2)).toEqual(["user: more", "user: next day"]);
    expect(await context([...typed, queue("popAll", "more")])).toHaveLength(2);
  });

  it("is no prompt if the harness queued it", async () => {
    const notice = "<task-notification>done</task-notification>";
    const records = [user("go"), queue("enqueue", notice), queue("remove"), reply("m", "1")];
    expect(await context(records)).toEqual(["user: go", `injected: ${notice}`, "assistant: 1"]);
  });
});

describe("a turn that nobody rewound", () => {
  const twoTurns = [user("one"), reply("m", "1"), user("two"), reply("n", "2")];
  const compaction = (logicalParentUuid, summary, compactMetadata = {}) => [
    { type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid, compactMetadata },
    user(summary, { isCompactSummary: true }),
  ];

  it("follows the summary though it hangs off the kept tail, also after a rewind", async () => {
    const compacted = [...twoTurns, ...compaction("u4", "S", { preservedSegment: { headUuid: "u3", tailUuid: "u4" } })];
    const next = (text) => user(text, { parentUuid: "u4" });
    const kept = ["summary: S", "user: two", "assistant: 2"];
    expect(await context([...compacted, next("three")])).toEqual([...kept, "user: three"]);
    expect(await context([...compacted, next("three"), reply("o", "3"), next("four")])).toEqual([
      ...kept,
      "user: four",
    ]);
  });

  it("is kept by the list of messages, which outranks the segment", async () => {
    const kept = { preservedMessages: { uuids: ["u3", "u4"] }, preservedSegment: { headUuid: "u1" } };
    expect(await context([...twoTurns, ...compaction("u4", "S", kept)])).toEqual([
      "summary: S",
      "user: two",
      "assistant: 2",
    ]);
  });

  it("stays on the branch when a second compaction names records that were written again", async () => {
    const again = [user("one", { uuid: "u1", parentUuid: null }), reply("m", "1", { uuid: "u2", parentUuid: "u1" })];
    const records = [...twoTurns.slice(0, 2), ...compaction("u2", "S1"), ...twoTurns.slice(2), ...again];
    const session = await read([...records, ...compaction("u2", "S2"), user("three")]);
    expect(outline(session)).toEqual(["summary: S2", "user: three"]);
    expect(session.path()).toHaveLength(session.nodes.length);
  });

  it("keeps its last reply when the next prompt hangs off stale bookkeeping", async () => {
    const turn = [user("go"), reply("m", use("a")), result("a", "1"), reply("n", "done")];
    const records = [...turn, { type: "progress", parentUuid: "u2" }, user("next")];
    expect((await context(records)).slice(-2)).toEqual(["assistant: done", "user: next"]);
  });

  it("gives way to a second answer to its prompt", async () => {
    expect(await context([user("go"), reply("m", "1"), reply("n", "2", { parentUuid: "u1" })])).toEqual([
      "user: go",
      "assistant: 2",
    ]);
  });
});

describe("bookkeeping", () => {
  const long = "x".repeat(3000);

  it("is no damage without its parent, and no part of the session where it repeats requests", async () => {
    const blob = { type: "api-request-blob", message: { role: "user", content: "again" }, loose: true };
    const session = await read([user("go"), { type: "progress", parentUuid: "gone" }, blob]);
    expect([session.problems, session.notes, session.nodes.length]).toEqual([[], [], 1]);
  });

  it("carries the chain though its data is skipped", async () => {
    const links = { uuid: "p", sessionId: ID, timestamp: "2026-03-01T09:00:00Z", loose: true };
    const progress = { parentUuid: "u2", type: "progress", data: { output: long }, toolUseID: "a", ...links };
    const records = [user("one"), reply("m", "1"), user("two"), progress, user("three", { parentUuid: "p" })];
    const session = await read(records);
    expect([outline(session), session.problems]).toEqual([["user: one", "assistant: 1", "user: three"], []]);
  });

  it("is skipped in a result's copy, unless that has a patch", async () => {
    const patched = { content: long, structuredPatch: [{ lines: ["+a"] }] };
    const records = file([reply("m", use("a")), reply("m", use("b")), result("a", "1"), result("b", "2")]);
    const withCopy = ({ message, uuid, timestamp, ...rest }, toolUseResult) => ({
      ...rest,
      message,
      toolUseResult,
      uuid,
      timestamp,
    });
    const session = await load("claude-code", [
      ...records.slice(0, 2),
      withCopy(records[2], { stdout: long }),
      withCopy(records[3], patched),
    ]);
    expect(outline(session)).toEqual(["assistant: [a] [b]", "a: 1", "b: 2"]);
    expect(messagesOf(session, "toolResult").map(({ details }) => details?.patch)).toEqual([
      undefined,
      expect.stringContaining("+a"),
    ]);
  });

  it("does not hide a message that a crash left on its line", async () => {
    const session = await load(
      "claude-code",
      `{"type":"api-request","x":"${long}${JSON.stringify(file([user("go")])[0])}\n`,
    );
    expect(outline(session)).toEqual(["user: go"]);
  });
});

describe("what the records say beside their text", () => {
  it("gives a result the recorded patch, a refusal, and the command that goes on", async () => {
    const hunk = { oldStart: 7, oldLines: 1, newStart: 7, newLines: 1, lines: ["-a", "+b"] };
    const session = await read([
      user("go"),
      ...[use("a", "Write"), use("b"), use("c"), use("d", "BashOutput", { bash_id: "p1" })].map((one) =>
        reply("m", one),
      ),
      result("a", "updated", { toolUseResult: { structuredPatch: [hunk] } }),
      result("b", "The user doesn't want to proceed with this tool use.", {}, { is_error: true }),
      result("c", "Command running in background with ID: p1"),
      result("d", "<status>failed</status>\n<exit_code>3</exit_code>"),
    ]);
    expect(messagesOf(session, "toolResult").map(({ details }) => details)).toEqual([
      { patch: "@@ -7,1 +7,1 @@\n-a\n+b\n" },
      { declined: true },
      { process: "p1" },
      { process: "p1", exitCode: 3 },
    ]);
  });

  it("has all of an output that was moved to a file, and gives a model the preview", async () => {
    const preview = "<persisted-output>\nOutput too large. Full output saved to: /t/a.txt\n\nPreview";
    const toolOutput = (path) => () => `all of ${path}`;
    const session = await read([user("go"), reply("m", use("a")), result("a", preview)], { toolOutput });
    expect(messagesOf(session, "toolResult")[0].content).toEqual([{ type: "text", text: "all of /t/a.txt" }]);
    expect(outline(session).at(-1)).toBe(`a: ${preview}`);
  });

  it("marks a typed command, in whichever record", async () => {
    const typed = "<command-name>/compact</command-name><command-args>keep tests</command-args>";
    const session = await read([user(typed), { type: "system", subtype: "local_command", content: typed }]);
    const marked = { customType: "baton.injected", details: { command: "/compact keep tests" } };
    expect([...session.entries()]).toMatchObject([marked, marked]);
  });

  it("gives the reply's id and hour-long cache writes, and the session's branches and pull requests", async () => {
    const usage = { cache_creation_input_tokens: 9, cache_creation: { ephemeral_1h_input_tokens: 4 } };
    const link = { type: "pr-link", prNumber: 12, prUrl: "https://example.test/pull/12", loose: true };
    const records = [user("go", { gitBranch: "HEAD" }), reply("m", "1", { gitBranch: "fix" }, { usage }), link, link];
    const session = await read(records);
    expect(messagesOf(session, "assistant")).toMatchObject([{ responseId: "m", usage: { cacheWrite1h: 4 } }]);
    expect(session.header).toMatchObject({ gitBranches: ["fix"], pullRequests: [{ number: 12, url: link.prUrl }] });
  });

  it("leaves out of a subagent the records that it repeats from its parent", async () => {
    const parent = [user("go"), reply("m", "1")];
    const own = file([...parent, user("sum up"), reply("s", "short")].map((one) => ({ ...one, isSidechain: true })));
    const session = await read(parent, { subagents: () => [{ agentId: "x", chunks: [bytesOf(own)] }] });
    expect(sumTotals(session.entries()).tokens.total).toBe(30);
    expect(subagentsOf(session)).toMatchObject([{ title: "sum up" }]);
  });
});
