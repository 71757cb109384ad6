import { buildContext, sessionName, sumTotals, toolAction } from "@baton/session-format";
import { describe, expect, it } from "vitest";
import { detectSource } from "../src/index.ts";
import { bytesOf, codex, expectSound, ID, load, messagesOf, outline, PNG, subagentsOf, TIME } from "./transcripts.ts";

const { meta, settings, item, event, envelope, input, prompt, text, reply, call, output, tokens } = codex;

async function read(records, options?) {
  const session = await load("codex", [meta(), settings(), ...records], options);
  expectSound(session);
  return session;
}
const context = async (records) => outline(await read(records));
const ENVIRONMENT = "<environment_context>\n  <cwd>/srv/old</cwd>\n</environment_context>";

describe("generations", () => {
  it("reads bare items, with the cwd from the environment", async () => {
    const bare = [input(ENVIRONMENT), input("go"), call("a"), output("a", "1"), input("stop"), text("ok")];
    const records = [
      { id: ID, timestamp: TIME, instructions: null },
      { record_type: "state" },
      ...bare.map((r) => r.payload),
    ];
    expect(detectSource(bytesOf(records))).toBe("codex");
    const session = await load("codex", records);
    expectSound(session);
    expect(session.header).toMatchObject({ id: ID, cwd: "/srv/old", timestamp: TIME });
    expect(session.problems).toEqual([]);
    expect(outline(session).slice(1)).toEqual(["user: go", "assistant: [a]", "a: 1", "user: stop", "assistant: ok"]);
  });

  it("reads a paginated file, whose commands run inside a script", async () => {
    const done = (type, words) => event("item_completed", { item: { type, content: [{ type: "text", text: words }] } });
    const script = 'const r = await tools.exec_command({ cmd: "echo \\"hi\\"" });\ntext(r.output);';
    const parts = ["Script completed\nWall time 0.1 seconds\nOutput:\n", "hi"].map((part) => ({
      type: "input_text",
      text: part,
    }));
    const session = await read(
      [
        input("go"),
        done("UserMessage", "go"),
        item("custom_tool_call", { call_id: "a", name: "exec", input: script }),
        done("CommandExecution", ""),
        item("custom_tool_call_output", { call_id: "a", output: parts }),
        done("AgentMessage", "ok"),
        text("ok"),
      ].map((record, ordinal) => ({ ordinal, ...record })),
    );
    expect(outline(session)).toEqual(["user: go", "assistant: [a]", "a: hi", "assistant: ok"]);
    expect(toolAction(messagesOf(session, "assistant")[0].content[0])).toEqual({ kind: "shell", command: 'echo "hi"' });
  });

  it.each([
    { instructions: "Be kind." },
    { source: "vscode", base_instructions: "Be kind." },
    { source: { custom: "app" }, base_instructions: { text: "Be kind." } },
  ])("keeps the instructions of %j as data", async (fields) => {
    const session = await load("codex", [meta(fields), envelope("world_state", {}), prompt("go")]);
    expect([outline(session), session.problems, session.header.origin.subagent]).toEqual([["user: go"], [], undefined]);
    expect([...session.entries()][0].data).toEqual({ instructions: "Be kind." });
  });

  it("says when earlier history is in another file", async () => {
    const session = await load("codex", [meta({ history_base: { thread_id: "t" } }), prompt("go")]);
    expect(session.problems).toMatchObject([{ kind: "missing-parent", line: 1 }]);
  });

  const base = (thread_id, end_ordinal_exclusive) => ({ history_base: { thread_id, end_ordinal_exclusive } });
  const numbered = (first, records) => records.flat().map((record, at) => ({ ...record, ordinal: first + at }));

  it("follows a fork of a fork back through both files, each as far as it was inherited", async () => {
    const files = {
      root: [bytesOf(numbered(0, [meta(), prompt("one"), reply("1"), prompt("left behind")])), bytesOf('{"torn')],
      fork: [bytesOf(numbered(5, [meta(base("root", 5)), prompt("two"), reply("2"), prompt("left too")]))],
    };
    const own = numbered(10, [meta(base("fork", 10)), prompt("three")]);
    const session = await load("codex", own, { rollout: (id) => files[id] });
    expect(outline(session)).toEqual(["user: one", "assistant: 1", "user: two", "assistant: 2", "user: three"]);
    expect(session.problems).toEqual([]);
  });

  it.each([
    ["names itself", bytesOf([meta(base("t", 9))]), "not found"],
    ["is junk", bytesOf("junk"), "is unreadable"],
    ["is damaged", Buffer.concat([bytesOf([meta()]), bytesOf("{junk\n")]), "partly unreadable"],
  ])("keeps its own turns when the earlier file %s", async (_, bytes, words) => {
    const session = await load("codex", [meta(base("t", 9)), prompt("go")], { rollout: () => [bytes] });
    expect(outline(session)).toEqual(["user: go"]);
    expect(session.problems).toMatchObject([{ message: expect.stringContaining(words) }]);
  });

  it("takes another agent's message for no prompt, and counts a usage record's tokens once", async () => {
    const usage = { input_tokens: 10, output_tokens: 5 };
    const session = await read([
      ...[prompt("go"), reply("ok"), envelope("token_usage_record", { usage }), tokens(15, usage)],
      envelope("inter_agent_communication", { author: "/root/scout", content: "found it" }),
    ]);
    expect(outline(session)).toEqual(["user: go", "assistant: ok", "injected: found it"]);
    expect([sumTotals(session.entries()).tokens.total, session.problems]).toEqual([15, []]);
  });
});

describe("the conversation", () => {
  it("shows mirrored content once, and pairs outputs that follow several calls", async () => {
    const thought = [event("agent_reasoning", { text: "hm" }), item("reasoning", { summary: [{ text: "hm" }] })];
    const mirrors = [event("exec_command_end", { call_id: "a" }), item("ghost_snapshot")];
    expect(
      await context([
        prompt("go"),
        thought,
        reply("on it"),
        call("a"),
        call("b"),
        mirrors,
        output("b", "2"),
        output("a", "1"),
      ]),
    ).toEqual(["user: go", "assistant: (hm) on it [a] [b]", "b: 2", "a: 1"]);
  });

  it("tells injected input from prompts", async () => {
    const injected = [
      ENVIRONMENT,
      "# AGENTS.md instructions\nBe kind.",
      "<brand_new_tag>x</brand_new_tag>",
      "Plain harness words",
    ];
    const session = await read([
      input("Sandbox rules", "developer"),
      injected.map((words) => input(words)),
      prompt("<my_tag>typed</my_tag>"),
      call("a"),
      input("Warning: use the patch tool"),
      output("a", "1"),
      input("<turn_aborted>stopped</turn_aborted>"),
    ]);
    expect(messagesOf(session, "user")).toMatchObject([{ content: [{ text: "<my_tag>typed</my_tag>" }] }]);
    expect(outline(session).filter((line) => line.startsWith("injected"))).toHaveLength(7);
    expect(outline(session)).toContain("a: 1");
  });

  it("unwraps an IDE prompt and a typed shell command", async () => {
    const shell =
      "<user_shell_command>\n<command>\nls\n</command>\n<result>\nExit code: 0\nDuration: 1 seconds\nOutput:\na\n</result>\n</user_shell_command>";
    expect(
      await context([input(shell), prompt("# Context from my IDE setup:\na.ts\n\n## My request for Codex:\nwhy?")]),
    ).toEqual(["!ls: a", "injected: # Context from my IDE setup:\na.ts", "user: why?"]);
  });

  it("reads images from data URLs", async () => {
    const image = { type: "input_image", image_url: `data:image/png;base64,${PNG}` };
    const content = [{ text: "<image name=[Image #1]>" }, image, { text: "</image>" }, { text: "look" }];
    const session = await read([
      item("message", { role: "user", content }),
      event("user_message", { message: "look" }),
    ]);
    expect(messagesOf(session, "user")[0].content).toEqual([
      { type: "image", data: PNG, mimeType: "image/png" },
      { type: "text", text: "look" },
    ]);
  });

  it("keeps a fork's identity, and the replies that it has only as events", async () => {
    const inherited = [meta({ id: "parent" }), prompt("one"), event("agent_message", { message: "ok" })];
    const session = await load("codex", [
      meta({ forked_from_id: "parent" }),
      inherited.flat(),
      prompt("two"),
      reply("ok"),
    ]);
    expect(session.header).toMatchObject({ id: ID, parentSession: "parent" });
    expect(outline(session)).toEqual(["user: one", "assistant: ok", "user: two", "assistant: ok"]);
  });

  it("keeps rolled-back turns as a branch", async () => {
    const undone = [
      prompt("one"),
      reply("1"),
      prompt("two"),
      reply("2"),
      event("thread_rolled_back", { num_turns: 1 }),
    ];
    const session = await read(undone);
    expect(outline(session)).toEqual(["user: one", "assistant: 1"]);
    expect(messagesOf(session, "user")).toHaveLength(2);
    expect(await context([...undone, prompt("three")])).toEqual(["user: one", "assistant: 1", "user: three"]);
    expect(await context([...undone, event("thread_rolled_back", { num_turns: 9 })])).toEqual([]);
  });

  it("carries history over a compaction without showing it as turns", async () => {
    const history = [input("one").payload, { type: "compaction", encrypted_content: "x" }];
    const session = await read([
      prompt("one"),
      reply("1"),
      envelope("compacted", { message: "", replacement_history: history }),
    ]);
    expect(messagesOf(session, "user")).toHaveLength(1);
    expect(buildContext(session).messages).toMatchObject([
      { summary: expect.stringContaining("encrypted") },
      { display: false, content: [{ text: expect.stringContaining("[user]\none") }] },
    ]);
    expect(await context([prompt("one"), reply("1"), envelope("compacted", { message: "So far." })])).toEqual([
      "summary: So far.",
      expect.stringContaining("[user]\none"),
    ]);
  });

  it("follows the model, the effort and the name", async () => {
    const later = [settings("gpt-next", { effort: "high" }), prompt("two"), reply("2")];
    const session = await read([
      prompt("one"),
      reply("1"),
      ...later,
      event("thread_name_updated", { thread_name: "Named" }),
    ]);
    expect(sumTotals(session.entries()).models).toEqual(["openai/gpt-test", "openai/gpt-next"]);
    expect(buildContext(session).thinkingLevel).toBe("high");
    expect(sessionName(session)).toBe("Named");
  });

  it("marks reasoning that cannot be read", async () => {
    const session = await read([prompt("go"), item("reasoning", { summary: [], encrypted_content: "x" })]);
    expect(messagesOf(session, "assistant")[0].content).toEqual([{ type: "thinking", thinking: "", redacted: true }]);
  });
});

describe("tokens", () => {
  const last = { input_tokens: 100, cached_input_tokens: 60, output_tokens: 10, reasoning_output_tokens: 4 };

  it("skips repeats, takes cached tokens out of the input, and loses no count", async () => {
    const counts = [event("token_count", { info: null }), tokens(110, last)];
    const session = await read([
      prompt("go"),
      counts,
      call("a"),
      output("a", "1"),
      tokens(110, last),
      tokens(220, last),
    ]);
    expect(messagesOf(session, "assistant")[0].usage).toMatchObject({ input: 40, cacheRead: 60, output: 10 });
    expect(sumTotals(session.entries()).tokens.total).toBe(220);
  });
});

describe("tools", () => {
  const PATCH = "*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch";

  it.each([
    [
      item("custom_tool_call", { call_id: "a", name: "apply_patch", input: PATCH }),
      { kind: "patch", paths: ["a.txt"] },
    ],
    [call("a", "shell", { command: ["apply_patch", PATCH] }), { kind: "patch", patch: PATCH }],
    [call("a", "shell_command", { command: "ls" }), { kind: "shell", command: "ls" }],
    [call("a", "exec_command", { cmd: "ls" }), { kind: "shell", command: "ls" }],
    [item("local_shell_call", { call_id: "a", action: { command: ["ls"] } }), { kind: "shell", command: "ls" }],
    [item("function_call", { call_id: "a", name: "shell", arguments: '{"comm' }), { kind: "other" }],
    [
      item("custom_tool_call", { call_id: "a", name: "exec", input: 'tools.exec_command({cmd:"a"});tools.b()' }),
      { kind: "other" },
    ],
  ])("knows what call %# does", async (record, action) => {
    expect(toolAction(messagesOf(await read([record]), "assistant")[0].content[0])).toMatchObject(action);
  });

  it.each([
    ['{"output":"no","metadata":{"exit_code":2}}', "no", 2, true],
    ["Exit code: 0\nWall time: 1 seconds\nOutput:\nerror: none", "error: none", 0, false],
    ["Chunk ID: a\nWall time: 1 seconds\nProcess exited with code 1\nOutput:\nno", "no", 1, true],
    [
      "Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\nup",
      "Process running with session ID 7\nup",
      undefined,
      false,
    ],
    ["apply_patch verification failed: no such line", "apply_patch verification failed: no such line", undefined, true],
    ['{"output":"data"}', '{"output":"data"}', undefined, false],
    [{ content: "denied", success: false }, "denied", undefined, true],
  ])("unwraps the output %j", async (given, words, exitCode, isError) => {
    const [result] = messagesOf(await read([call("a"), output("a", given)]), "toolResult");
    expect([result.content[0].text, result.details?.exitCode, result.isError]).toEqual([words, exitCode, isError]);
  });

  it("gives tools that the provider ran an id and a result", async () => {
    const search = item("web_search_call", { action: { query: "zod" } });
    const session = await read([search, search, item("image_generation_call", { id: "ig", result: PNG })]);
    const results = messagesOf(session, "toolResult");
    expect(new Set(results.map((result) => result.toolCallId)).size).toBe(3);
    expect(results[2].content).toMatchObject([{ type: "image", data: PNG }]);
  });

  it("pairs a tool search with the tools that it found", async () => {
    const search = item("tool_search_call", { call_id: "a", arguments: { query: "mail" } });
    const found = item("tool_search_output", { call_id: "a", tools: [{ name: "send" }] });
    expect(await context([prompt("go"), search, found])).toEqual([
      "user: go",
      "assistant: [a]",
      'a: [{"name":"send"}]',
    ]);
  });

  it("does not repeat in a subagent what it inherited", async () => {
    const fields = { source: { subagent: "review" }, history_base: { thread_id: "p", end_ordinal_exclusive: 9 } };
    const rollout = () => [bytesOf([meta(), prompt("inherited")])];
    const session = await load("codex", [meta(fields), prompt("dig")], { rollout });
    expect([outline(session), session.problems]).toEqual([["user: dig"], []]);
  });

  it("attaches subagents, and theirs in turn", async () => {
    const spawn = (callId, agent_id) => [call(callId, "spawn_agent", {}), output(callId, JSON.stringify({ agent_id }))];
    const source = { subagent: { thread_spawn: { parent_thread_id: ID } } };
    const files = {
      t1: [meta({ id: "t1", source }), prompt("dig"), spawn("b", "t2")],
      t2: [meta({ id: "t2" }), prompt("deeper")],
    };
    const subagents = (_, ids) => ids.map((agentId) => ({ agentId, chunks: [bytesOf(files[agentId])] }));
    const session = await read([prompt("go"), spawn("a", "t1")], { subagents });
    expect(subagentsOf(session).map((work) => [work.toolCallId, work.title])).toEqual([
      ["a", "dig"],
      [undefined, "deeper"],
    ]);
    expect((await load("codex", files.t1)).header).toMatchObject({ parentSession: ID, origin: { subagent: true } });
  });
});

describe("forks and subagents", () => {
  const used = { input_tokens: 10, output_tokens: 5 };
  const at = (second, records) =>
    records.flat().map((one) => ({ ...one, timestamp: `2026-03-01T09:00:0${second}.000Z` }));
  const numbered = (records) => records.flat().map((record, ordinal) => ({ ...record, ordinal }));
  const parent = [prompt("one"), reply("1"), tokens(15, used)];
  const own = [prompt("two"), tokens(15, used), reply("2"), tokens(30, used)];
  const total = (session) => sumTotals(session.entries()).tokens.total;
  const uuid = (time) => `0199000${time}-0000-7000-8000-000000000000`;
  const turn = (time) => event("task_started", { turn_id: uuid(time) });
  const source = { subagent: { thread_spawn: { parent_thread_id: ID } } };

  it.each([
    ["its timestamps", [meta({ forked_from_id: "p" }), parent.flat(), at(3, own)]],
    ["its turn ids", [meta({ id: uuid(2), forked_from_id: "p" }), turn(1), parent.flat(), turn(3), own.flat()]],
    ["the file that it names", [meta({ history_base: { thread_id: "p", end_ordinal_exclusive: 9 } }), own.flat()]],
  ])("charges a fork its own tokens alone, going by %s", async (_, records) => {
    const session = await load("codex", records, { rollout: () => [bytesOf([meta({ id: "p" }), ...parent])] });
    expect(outline(session)).toEqual(["user: one", "assistant: 1", "user: two", "assistant: 2"]);
    expect(total(session)).toBe(15);
  });

  it("keeps a reverted thread's undone turns as a branch, and its tokens and ids", async () => {
    const first = numbered([meta(), ...parent, prompt("undone"), reply("x"), tokens(30, used)]);
    const later = [meta({ history_base: { thread_id: ID, end_ordinal_exclusive: 6 } }), prompt("again")];
    const session = await load("codex", later, { rollout: () => [bytesOf(first)] });
    expect(outline(session)).toEqual(["user: one", "assistant: 1", "user: again"]);
    expect(total(session)).toBe(30);
    const ids = (one) => one.nodes.map(({ id }) => id);
    expect(ids(session)).toEqual(expect.arrayContaining(ids(await load("codex", first))));
  });

  it.each([
    [event("item_completed", { item: { type: "SubAgentActivity", id: "a", kind: "started", agent_thread_id: "t" } })],
    [event("sub_agent_activity", { event_id: "a", kind: "started", agent_thread_id: "t" })],
  ])("finds a subagent by %j, without what it copied", async (activity) => {
    const file = [meta({ id: uuid(2), forked_from_id: ID, source }), turn(1), parent.flat(), turn(3), own.flat()];
    const subagents = (_, ids) => ids.map((agentId) => ({ agentId, chunks: [bytesOf(file)] }));
    const session = await read([prompt("go"), call("a", "spawn_agent", {}), activity, output("a", "{}")], {
      subagents,
    });
    expect(subagentsOf(session)).toMatchObject([{ toolCallId: "a", title: "two" }]);
    expect(total(session)).toBe(15);
  });

  it("starts a subagent where its metadata says", async () => {
    const session = await load(
      "codex",
      numbered([meta({ source, subagent_history_start_ordinal: 6 }), ...parent, ...own]),
    );
    expect([outline(session), total(session)]).toEqual([["user: two", "assistant: 2"], 15]);
  });
});

describe("what the records say beside their text", () => {
  const details = (session) => messagesOf(session, "toolResult").map((result) => [result.details, result.isError]);

  it("names a running command on each result that tells of it", async () => {
    const session = await read([
      call("a", "exec_command", { cmd: "make" }),
      output("a", "Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\nup"),
      call("b", "write_stdin", { session_id: 7 }),
      output("b", "Wall time: 1 seconds\nProcess exited with code 2\nOutput:\nno"),
    ]);
    expect(details(session)).toEqual([
      [{ process: "7" }, false],
      [{ process: "7", exitCode: 2 }, true],
    ]);
  });

  it("marks a refusal, and a command that failed inside a script", async () => {
    const printed = JSON.stringify({ wall_time_seconds: 0, exit_code: 3, output: "no" });
    const session = await read([
      [call("a"), output("a", "exec command rejected by user")],
      [call("b", "exec"), output("b", [{ text: "Script completed\nOutput:\n" }, { text: printed }])],
    ]);
    expect(details(session)).toEqual([
      [{ declined: true }, true],
      [{ exitCode: 3 }, true],
    ]);
    expect(outline(session).at(-1)).toBe("b: no");
  });

  it("gives a web search what its event found", async () => {
    const action = { query: "zod" };
    const results = [{ title: "Zod", url: "https://example.test/" }];
    const lines = await context([
      item("web_search_call", { id: "w", action }),
      event("web_search_end", { action, results }),
    ]);
    expect(lines.at(-1)).toBe("w: Zod\nhttps://example.test/");
  });

  it("takes the app's list of files for no part of the prompt", async () => {
    expect(await context([prompt("# Files mentioned by the user:\n\n## a.png\n\n## My request:\nfix")])).toEqual([
      "injected: # Files mentioned by the user:\n\n## a.png",
      "user: fix",
    ]);
  });

  it("gives the branch and the reply's id, and reads past long events and new records in silence", async () => {
    const noise = [
      event("exec_command_end", { stdout: "x".repeat(3000) }),
      item("additional_tools"),
      envelope("realtime_item", {}),
    ];
    const records = [
      meta({ git: { branch: "fix" } }),
      noise,
      text("ok"),
      envelope("token_usage_record", { response_id: "r" }),
    ];
    const session = await load("codex", records);
    expect([session.header.gitBranches, messagesOf(session, "assistant")[0].responseId]).toEqual([["fix"], "r"]);
    expect([session.problems, session.notes.length]).toEqual([[], 1]);
  });
});

it("reads a goal and speech as prompts", async () => {
  const records = [
    item("function_call_output", { name: "goal_objective", output: "Make it pass" }),
    text("On it"),
    envelope("realtime_item", { type: "transcript_segment", role: "user", text: "Use the old schema" }),
    envelope("realtime_item", { type: "frame", channels: { voice_transcript: { role: "assistant", text: "Yes" } } }),
  ];
  const said = ["user: Make it pass", "assistant: On it", "user: Use the old schema", "assistant: Yes"];
  expect(await context(records)).toEqual(said);
});

describe("a compaction's request", () => {
  const usage = { input_tokens: 100, output_tokens: 10 };
  const [record, compacted] = [envelope("token_usage_record", { usage }), envelope("compacted", { message: "So far" })];
  it.each([
    ["that no count mirrors", [record, compacted, tokens(1, {})]],
    ["that is counted before it", [record, tokens(2, usage), compacted]],
    ["that is counted after it", [record, compacted, tokens(2, usage)]],
  ])("counts once, %s", async (_, compaction) => {
    const turn = (total) => [prompt("go"), reply("ok"), record, tokens(total, usage)];
    const session = await read([...turn(1), ...compaction, ...turn(3)]);
    expect(sumTotals(session.entries()).tokens.total).toBe(330);
  });
});

it("takes off a wrapper that starts with the command", async () => {
  const wrapped =
    "Command: zsh -lc 'a\nb'\nChunk ID: 1f\nWall time: 0.1 seconds\nProcess exited with code 2\nOutput:\nno";
  const [result] = messagesOf(await read([input("go"), call("a"), output("a", wrapped)]), "toolResult");
  expect(result).toMatchObject({ content: [{ text: "no" }], isError: true, details: { exitCode: 2 } });
});
