import {
  arbitraryEntries,
  assistant,
  bash,
  chain,
  header,
  jsonl,
  message,
  sessionText,
  toolCall,
  usage,
  user,
} from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  buildContext,
  createSession,
  parseSession,
  printable,
  replaySystemMessages,
  selectBranch,
  selectLastTurns,
  serializeSession,
  sessionLabels,
  sessionName,
  sessionTitle,
  sumTotals,
  toolAction,
} from "../src/index.ts";

const of = (bodies, fields?) => parseSession(sessionText(bodies, fields));
const reread = (session) => parseSession(Buffer.concat([...serializeSession(session)]));

it("selects any branch with the context, labels and name of its source", () => {
  fc.assert(
    fc.property(arbitraryEntries(), fc.nat(), (entries, pick) => {
      const source = parseSession(jsonl([header(), ...entries]));
      const leafId = entries[pick % entries.length].id;
      const branch = reread(selectBranch(source, leafId));
      const onPath = new Set(source.path(leafId).map((node) => node.id));
      expect(branch.problems).toEqual([]);
      expect(buildContext(branch)).toEqual(buildContext(source, leafId));
      expect(sessionLabels(branch)).toEqual(new Map([...sessionLabels(source)].filter(([id]) => onPath.has(id))));
      expect(sessionName(branch)).toBe(sessionName(source));
    }),
    { numRuns: 300 },
  );
});

it.each([
  [1, ["e4", "e5"]],
  [2, ["e2", "e3", "e4", "e5"]],
  [9, ["e1", "e2", "e3", "e4", "e5"]],
])("selects the last %i turns", (turns, ids) => {
  const last = reread(
    selectLastTurns(of([bash("ls", ""), user("a"), assistant("b"), user("c"), assistant("d")]), turns),
  );
  expect([last.path().map((node) => node.id), last.problems]).toEqual([ids, []]);
});

describe("xcsh's dialect", () => {
  it("names the main model in one string", () => {
    const changes = [{ model: "openrouter/vendor/big" }, { model: "other/small", role: "smol" }];
    expect(buildContext(of(changes.map((change) => ({ type: "model_change", ...change })))).model).toEqual({
      provider: "openrouter",
      modelId: "vendor/big",
    });
  });

  it("keeps the name in the header, until an entry changes it", () => {
    expect(sessionName(of([], { title: "From header" }))).toBe("From header");
    expect(sessionName(of([{ type: "session_info", name: "" }], { title: "From header" }))).toBeUndefined();
  });
});

it.each([
  [[user("/model big"), user(" Fix\nthe  build ")], "Fix the build"],
  [[user("/etc/hosts is wrong")], "/etc/hosts is wrong"],
  [[bash("ls", ""), user("why?")], "why?"],
  [[bash("ls", "")], "!ls"],
  [[user("😀".repeat(200))], `${"😀".repeat(99)}…`],
  [[user("/exit")], undefined],
])("titles session %#", (bodies, title) => {
  expect(sessionTitle(of(bodies))).toBe(title);
});

it("replays system messages", () => {
  const tool = (name) => ({ name, description: name });
  const { messages } = buildContext(
    of([
      message("system", { content: "Base.", sections: { a: "A1", b: "B" }, toolsAdded: [tool("read"), tool("write")] }),
      message("system", { content: "More.", sections: { a: "A2", b: null }, toolsRemoved: [{ name: "write" }] }),
    ]),
  );
  expect(replaySystemMessages(messages)).toEqual({ systemPrompt: "Base.\n\nMore.\n\nA2", tools: [tool("read")] });
});

it("adds up replies, summaries and usage entries, and knows when a cost is missing", () => {
  const bodies = [
    user("a"),
    assistant([toolCall("c", "ls")]),
    { type: "usage", usage: usage(1, 1, 0.5) },
    { type: "compaction", usage: usage(2, 2, 0.25) },
  ];
  expect(sumTotals(of(bodies).entries())).toEqual({
    messages: 2,
    turns: 1,
    toolCalls: 1,
    tokens: { input: 13, output: 8, cacheRead: 0, cacheWrite: 0, total: 21 },
    cost: 0.76,
    costUnknown: false,
    models: ["anthropic/test-model"],
  });
  expect(sumTotals(of([assistant("a", { usage: { input: 1, output: 1 } })]).entries()).costUnknown).toBe(true);
});

it("makes any text safe for a terminal, and leaves plain text alone", () => {
  expect(printable("a\x1b[1;31mb\x1b]0;title\x07c\x1bPq\x1b\\d\x1bce\r\nf\t日本")).toBe("abcde\nf\t日本");
  const hostile = fc.string({
    unit: fc.constantFrom("\x1b", "[", "]", "\x07", "\x9b", "\\", "m", "\r", "\x7f"),
    maxLength: 30,
  });
  fc.assert(fc.property(hostile, (text) => !/[^\P{Cc}\n\t]/u.test(printable(text))));
});

const patch = "*** Begin Patch\n*** Update File: a.ts\n@@\n-x\n+y\n*** End Patch";

it.each([
  ["shell", { command: ["bash", "-lc", "ls -l"] }, { kind: "shell", command: "ls -l" }],
  ["Read", { file_path: "a" }, { kind: "read", path: "a" }],
  [
    "Edit",
    { file_path: "a", old_string: "x", new_string: "" },
    { kind: "edit", path: "a", replacements: [{ oldText: "x", newText: "" }] },
  ],
  ["edit", { path: "a", oldText: "x" }, { kind: "other" }],
  ["shell", { command: ["apply_patch", patch] }, { kind: "patch", paths: ["a.ts"], patch }],
  ["bash", { command: `apply_patch <<'EOF'\n${patch}\nEOF` }, { kind: "patch", paths: ["a.ts"], patch }],
])("knows what %s %j does", (name, args, action) => {
  expect(toolAction({ name, arguments: args })).toEqual(action);
});

it("says what entry() takes when it is given something else", () => {
  const read = parseSession(sessionText([user("a")]));
  for (const session of [read, createSession(read.header, read.entries())]) {
    for (const wrong of [undefined, null, 0, read.leafId, {}, read.nodes, { ...read.nodes[0], id: "another" }])
      expect(() => session.entry(wrong)).toThrow(/^Expected one of this session's nodes, from nodes, path\(\) or node/);
  }
});

it.each([
  ["run_shell_command", { command: "ls" }, { kind: "shell", command: "ls" }],
  ["read", { filePath: "a" }, { kind: "read", path: "a" }],
  ["read_file", { absolute_path: "/a" }, { kind: "read", path: "/a" }],
  ["view", { path: "a" }, { kind: "read", path: "a" }],
  ["write_file", { file_path: "a", content: "" }, { kind: "write", path: "a", content: "" }],
  ["str_replace_editor", { command: "create", path: "a", file_text: "x" }, { kind: "write", content: "x" }],
  ["edit", { filePath: "a", oldString: "x", newString: "y" }, { replacements: [{ oldText: "x", newText: "y" }] }],
  ["edit", { path: "a", old_str: "x", new_str: "" }, { replacements: [{ oldText: "x", newText: "" }] }],
  ["replace", { file_path: "a", old_string: "x", new_string: "y" }, { kind: "edit", path: "a" }],
  ["apply_patch", { patchText: "*** Begin Patch\n*** Delete File: a\n*** End Patch" }, { paths: ["a"] }],
])("knows %s of opencode, Gemini CLI or Copilot CLI", (name, args, action) => {
  expect(toolAction({ name, arguments: args })).toMatchObject(action);
});

it("counts the calls and tokens of subagents, and of theirs, but not their turns", () => {
  const reply = assistant([{ type: "toolCall", id: "c", name: "task", arguments: {} }], {
    usage: { input: 3, output: 4 },
  });
  const subagent = (...bodies) => ({ type: "custom", customType: "baton.subagent", data: { entries: chain(bodies) } });
  const totals = sumTotals(of([user("go"), reply, subagent(user("dig"), reply, subagent(reply))]).entries());
  expect(totals).toMatchObject({ messages: 2, turns: 1, toolCalls: 3, tokens: { total: 21 } });
});
