import { changeReader, sumTotals, todosSetBy } from "@baton/session-format";
import { describe, expect, it } from "vitest";
import { detectSource } from "../src/index.ts";
import { MS, vscode } from "./formats/vscode.ts";
import { bytesOf, expectSound, load, messagesOf, outline, PNG, subagentsOf } from "./transcripts.ts";

const { chat, request, result, round, terminal, tool, uri } = vscode;

async function read(...records) {
  const session = await load("vscode", records);
  expectSound(session);
  return session;
}
const readTurn = (response, fields?) => read(chat([request("r1", "go", response, fields)]));
const said = (id, prompt, fields?) => request(id, prompt, [{ value: `${prompt}!` }], fields);
const add = (...v) => ({ kind: 2, k: ["requests"], v });
const edit = (path, ...texts) => ({
  kind: "textEditGroup",
  uri: uri(path),
  edits: [texts.map((text) => ({ text })), []],
});
const fenced = (group) => [{ value: "\n```\n" }, { kind: "codeblockUri", isEdit: true }, group, { value: "\n```\n" }];

function changesOf(session) {
  const take = changeReader();
  const changes = [...session.entries()].flatMap((entry) => take(entry, 0)?.changes ?? []);
  return changes.map(({ path, hunks }) => [path, ...hunks.flatMap(({ after }) => after)]);
}

describe("the log", () => {
  it("sets, cuts, appends and deletes, and leaves out the draft", async () => {
    const session = await read(
      { kind: 0, v: chat([], { customTitle: "First", inputState: {} }) },
      add(request("r1", "go", [{ value: "A" }, { value: "half" }])),
      { kind: 2, k: ["requests", 0, "response"], v: [{ value: " whole" }], i: 1 },
      { kind: 1, k: ["inputState", "inputText"], v: "unsent" },
      { kind: 3, k: ["customTitle"] },
    );
    expect(outline(session)).toEqual(["user: go", "assistant: A whole"]);
    expect([session.header.title, session.problems, session.notes]).toEqual([undefined, [], []]);
  });

  it("keeps what an edited prompt cut off as a branch", async () => {
    const start = [{ kind: 0, v: chat([said("r1", "a"), said("r2", "b"), said("r3", "c")]) }];
    const session = await read(...start, { ...add(said("r4", "d")), i: 1 });
    expect(outline(session)).toEqual(["user: a", "assistant: a!", "user: d", "assistant: d!"]);
    expect(outline(session, (await read(...start)).nodes.at(-1).id).at(-1)).toBe("assistant: c!");
  });

  it("has a request once when a removal before it writes it again", async () => {
    const start = { kind: 0, v: chat([said("r1", "a"), said("r2", "b")]) };
    const session = await read(start, { ...add(said("r2", "b")), i: 0 });
    expect([outline(session), messagesOf(session, "user").length]).toEqual([["user: b", "assistant: b!"], 2]);
  });

  it("names a change to a turn that is lost, and keeps it", async () => {
    const session = await read(
      { kind: 0, v: chat([]) },
      { kind: 2, k: ["requests", 0, "response"], v: [{ value: "x" }] },
    );
    expect(session.problems).toMatchObject([{ line: 2 }]);
    expect([...session.entries()]).toMatchObject([{ data: { v: [{ value: "x" }] } }]);
  });

  it("follows no path out of the chat", async () => {
    const paths = [
      ["__proto__", "hit"],
      ["constructor", "prototype", "hit"],
      ["requests", "length"],
      ["requests", 4e9],
    ];
    const session = await read({ kind: 0, v: chat([said("r1", "a")]) }, ...paths.map((k) => ({ kind: 1, k, v: 0 })));
    expect([outline(session).length, "hit" in {}]).toEqual([2, false]);
  });
});

describe("a chat", () => {
  it("opens as an export, which has no id and names its folder only in a reply", async () => {
    const requests = [request("r1", "go", [{ value: "ok", baseUri: uri("/G:/work/app/") }])];
    const text = JSON.stringify({ responderUsername: "GitHub Copilot", initialLocation: "panel", requests }, null, 2);
    const { header, problems } = await load(detectSource(bytesOf(text)), text);
    expect([header.cwd, Date.parse(header.timestamp), problems]).toEqual(["g:\\work\\app", MS, []]);
  });

  it("opens in its earliest form", async () => {
    const requests = [{ message: "go", response: [{ value: "ok" }] }];
    const session = await read({ requesterUsername: "me", requests, version: 2, computedTitle: "Old" });
    expect([session.header.title, ...outline(session)]).toEqual(["Old", "user: go", "assistant: ok"]);
  });

  it.each([MS, MS / 1000, String(MS)])("takes %j for its time", async (creationDate) => {
    expect(Date.parse((await read(chat([], { creationDate }))).header.timestamp)).toBe(MS);
  });

  it("keeps what was undone out of the context", async () => {
    const session = await read(
      chat([said("r1", "a"), said("r2", "b", { shouldBeRemovedOnSend: { requestId: "r2" } })]),
    );
    expect([outline(session).length, messagesOf(session, "user").length]).toEqual([2, 2]);
  });

  it("has the repository without its login", async () => {
    const repoData = { remoteUrl: "https://me:pw@example.com/a.git", localBranch: "main" };
    const { header } = await read(chat([said("r1", "a")], { repoData }));
    expect(header).toMatchObject({ repository: { url: "https://example.com/a.git" }, gitBranches: ["main"] });
  });

  it("warns of a request in a form that it does not know", async () => {
    expect((await read(chat([{ ask: "go" }]))).problems).toMatchObject([{ kind: "unknown-record" }]);
  });

  it.each([{ ...Buffer.from(PNG, "base64") }, Buffer.from(PNG, "base64"), { $base64: PNG }])(
    "has a prompt's image and attachments, and not the editor's instructions (%#)",
    async (value) => {
      const variables = [
        { kind: "image", value },
        { kind: "file", value: { uri: uri("/srv/app/a.ts") } },
        { kind: "promptText", value: "<skills/>" },
      ];
      const session = await readTurn([], { variableData: { variables } });
      expect(outline(session)[0]).toBe("injected: [Attached: /srv/app/a.ts]");
      expect(messagesOf(session, "user")[0].content[1]).toEqual({ type: "image", data: PNG, mimeType: "image/png" });
    },
  );

  it("is compacted after the round that a later request's summary names", async () => {
    const first = said("r1", "a", { result: result([round("a!", [], "x")]) });
    const second = said("r2", "b", {
      result: result([round("b!")], {}, { summary: { toolCallRoundId: "x", text: "S" } }),
    });
    expect(outline(await read(chat([first, second])))).toEqual(["summary: S", "user: b", "assistant: b!"]);
  });
});

describe("a response that is only shown", () => {
  it("has its sentences whole, and its edits without their fences", async () => {
    const session = await readTurn([
      { kind: "thinking", value: ["Hm", "m"] },
      ...[{ value: "See " }, { kind: "inlineReference", inlineReference: uri("/srv/app/a.ts") }, { value: " now." }],
      ...[tool("copilot_replaceString", "c1"), ...fenced(edit("/srv/app/a.ts", "one", "two"))],
      ...[tool("copilot_createFile", "c2"), edit("/srv/app/b.ts", "new\n")],
      { value: "Done." },
    ]);
    expect(outline(session).filter((line) => line.startsWith("assistant"))).toEqual([
      "assistant: (Hmm) See `a.ts` now. [c1] [c2]",
      "assistant: Done.",
    ]);
    expect(changesOf(session)).toEqual([
      ["/srv/app/a.ts", "one", "two"],
      ["/srv/app/b.ts", "new"],
    ]);
  });

  it("tells a call that failed, one that was refused and one that never ran, and leaves out helpers", async () => {
    const session = await readTurn([
      { ...terminal("c0", "make", "no", 2), toolId: "vscode_get_terminal_confirmation" },
      { ...terminal("c1", "make", "no", 2), toolId: "Run Shell Command" },
      tool("copilot_createFile", "c2", { isConfirmed: { type: 5 } }),
      tool("copilot_createFile", "c3", { isConfirmed: undefined }),
    ]);
    expect(messagesOf(session, "toolResult")).toMatchObject([
      { toolName: "run_shell_command", isError: true, details: { exitCode: 2 } },
      { toolCallId: "c2", details: { declined: true } },
    ]);
  });

  it("has the user's answer to a question", async () => {
    const carousel = { kind: "questionCarousel", questions: [{ id: "q", message: "Which?" }], data: { q: "The red" } };
    expect(outline(await readTurn([tool("vscode_askQuestions", "c1"), carousel])).at(-1)).toMatch(
      /^c1: .*Which.*The red/,
    );
  });
});

describe("a response that Copilot recorded", () => {
  it("has each call once, with its rendered result and the exit code that was shown", async () => {
    const node = {
      children: [
        { text: "a" },
        { children: [{ text: "b\n", lineBreakBefore: true }] },
        { text: "c", lineBreakBefore: true },
      ],
    };
    const calls = [
      ["c1", "list_dir", { path: "/" }],
      ["c2", "run_in_terminal", { command: "true" }],
      ["c3", "run_in_terminal", { command: "make" }],
    ];
    const session = await readTurn(
      [tool("copilot_listDirectory", "x1"), terminal("x2", "make", "", 2), { value: "ok" }],
      {
        result: result([round("", calls), round("ok")], { c1: { node }, c2: "", c3: "no" }),
      },
    );
    expect(outline(session).slice(1)).toEqual([
      "assistant: [c1] [c2] [c3]",
      "c1: a\nb\nc",
      "c2: ",
      "c3: no",
      "assistant: ok",
    ]);
    expect(messagesOf(session, "toolResult").map(({ details }) => details?.exitCode)).toEqual([
      undefined,
      undefined,
      2,
    ]);
  });

  it("gives every edit that was made to blame, and none that failed or was skipped", async () => {
    const replace = (filePath) => ({ filePath, oldString: "old", newString: `new ${filePath}` });
    const calls = [
      ["c1", "multi_replace_string_in_file", { replacements: ["/a", "/b", "/a"].map(replace) }],
      ["c2", "insert_edit_into_file", { filePath: "/c", code: "added" }],
      ["c3", "apply_patch", { input: "*** Begin Patch\n*** Add File: /d\n+made\n*** End Patch" }],
      ["c4", "replace_string_in_file", replace("/e")],
      ["c5", "create_file", { filePath: "/f", content: "x" }],
    ];
    const outputs = {
      c1: "ok",
      c2: "ok",
      c3: "ok",
      c4: "String replacement failed: no match",
      c5: "The user chose to skip the tool call",
    };
    expect(changesOf(await readTurn([], { result: result([round("", calls)], outputs) }))).toEqual([
      ["/a", "new /a", "new /a"],
      ["/b", "new /b"],
      ["/c", "added"],
      ["/d", "made"],
    ]);
  });

  it("has an edit of inline chat, which no tool made", async () => {
    const session = await readTurn([{ value: "So:" }, edit("/a", "fixed")], { result: result([round("So:")]) });
    expect(changesOf(session)).toEqual([["/a", "fixed"]]);
  });

  it("has a call that the editor made for a prompt's #codebase, in its place", async () => {
    const response = [tool("copilot_searchCodebase", "x1"), tool("copilot_readFile", "x2")];
    const session = await readTurn(response, { result: result([round("", [["c1", "read_file", {}]]), round("ok")]) });
    expect(outline(session)[1]).toBe("assistant: [x1] [c1]");
  });

  it("has the plan", async () => {
    const todoList = [{ title: "Test", description: "All of it", status: "in-progress" }];
    const session = await readTurn([], { result: result([round("", [["c1", "manage_todo_list", { todoList }]])]) });
    expect(todosSetBy(messagesOf(session, "assistant")[0])).toEqual([{ content: "Test", status: "in_progress" }]);
  });

  it("has the words of a reply that was cut off, and its error unless the user stopped it", async () => {
    const stopped = (message) =>
      readTurn([{ value: "I will" }], { result: { ...result([round("")]), errorDetails: { message } } });
    expect(messagesOf(await stopped("Canceled"), "assistant")).toMatchObject([{ content: [{ text: "I will" }] }]);
    expect(messagesOf(await stopped("Rate limit"), "assistant")[1].errorMessage).toBe("Rate limit");
  });

  it("answers a call that ran only after Continue in its own turn", async () => {
    const limit = result(
      [round("", [["c1", "run_in_terminal", { command: "ls" }]])],
      {},
      { maxToolCallsExceeded: true },
    );
    const after = { confirmation: "Continue", result: result([round("ok")]) };
    const next = request("r2", "Continue", [terminal("x1", "ls", "a.txt"), { value: "ok" }], after);
    const session = await read(chat([request("r1", "go", [], { result: limit }), next]));
    expect(outline(session)).toEqual([
      "user: go",
      "assistant: [c1]",
      "c1: a.txt",
      "injected: Continue",
      "assistant: ok",
    ]);
  });

  it("has a subagent's calls beside the call that started it", async () => {
    const response = [
      tool("runSubagent", "x1", { toolSpecificData: { kind: "subagent", prompt: "Look" } }),
      { ...terminal("x2", "ls", "a.txt"), subAgentInvocationId: "x1" },
    ];
    const rounds = [round("", [["c1", "runSubagent", { prompt: "Look" }]])];
    const session = await readTurn(response, { result: result(rounds, { c1: "One file" }) });
    expect(outline(session)).toEqual(["user: go", "assistant: [c1]", "c1: One file"]);
    const [{ toolCallId, entries }] = subagentsOf(session);
    const roles = entries.flatMap(({ message }) => message?.role ?? []);
    expect([toolCallId, roles]).toEqual(["c1", ["user", "assistant", "toolResult", "assistant"]]);
  });
});

describe("models and tokens", () => {
  it.each([
    [{ modelId: "copilot/auto", result: { details: "Raptor mini (Preview) • 1x" } }, "github-copilot", "raptor-mini"],
    [{ modelId: "copilot/auto", result: { metadata: { resolvedModel: "gpt-x" } } }, "github-copilot", "gpt-x"],
    [{ modelId: "openrouter/acme/big" }, "openrouter", "acme/big"],
  ])("names the model of %j", async (fields, provider, model) => {
    expect(messagesOf(await readTurn([{ value: "ok" }], fields), "assistant")).toMatchObject([{ provider, model }]);
  });

  it.each([
    [{}, { total: 0 }],
    [{ result: { metadata: { promptTokens: 9, outputTokens: 2 } } }, { input: 9, output: 2 }],
    [
      { result: { usage: { promptTokens: 9, completionTokens: 2 } }, completionTokens: 7 },
      { input: 9, output: 7 },
    ],
    [
      { promptTokens: 9, modelTotals: [{ model: "m", inputTokens: 30, cachedTokens: 20, outputTokens: 4 }] },
      { input: 10, cacheRead: 20, output: 4 },
    ],
  ])("counts %j", async (fields, tokens) => {
    expect(sumTotals((await readTurn([{ value: "ok" }], fields)).entries()).tokens).toMatchObject(tokens);
  });

  it("knows a fork's copy of a reply, which has other ids", async () => {
    const idOf = async (responseId) => {
      const session = await readTurn([], { responseId, result: result([round("ok")], {}, { responseId: "kept" }) });
      return messagesOf(session, "assistant")[0].responseId;
    };
    expect([await idOf("a"), await idOf("b")]).toEqual(["kept/0", "kept/0"]);
  });
});
