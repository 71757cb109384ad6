import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSession } from "@baton/session-format";
import { assistant, header, jsonl, scratchDir, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { treeChoices } from "../src/commands/entry-choices.ts";
import { readInSlices } from "../src/commands/read-in-slices.ts";
import { sandbox } from "./support/sandbox.ts";

/** Runs Baton with one function of `fs` replaced by `body`, which has `real` and `args`. */
function runPatched(box, name, body, args, input = []) {
  const patch = box.write(
    "patch.cjs",
    `const fs = require("node:fs"), real = fs.${name}; fs.${name} = (...args) => { ${body} };`,
  );
  return box.run(args, { input, launcher: [process.execPath, "--require", patch] });
}

it("lets no id or title start a line, and no C1 control out through a pipe", async () => {
  const box = sandbox();
  const odd = "a\x9b2J\x85\nFORGED";
  const records = [
    header({ id: odd, cwd: box.cwd, title: odd, parentSession: odd }),
    { ...user(odd), id: odd, parentId: null },
    { type: "label", id: `${odd}2`, parentId: odd, targetId: odd, label: odd },
  ];
  const path = box.write("s.jsonl", jsonl(records));
  const [shown, copy, page] = await Promise.all([
    box.run(["--resume", path], { input: ["/session", "/tree", "/branch", "/name"] }),
    box.run(["--export", path, "-", "--format", "jsonl"]),
    box.run(["--export", path, "-", "--static"]),
  ]);
  expect(shown.stdout).toContain("ID: a FORGED\n");
  expect(shown.stdout).not.toMatch(/^FORGED/m);
  expect(copy.stdout.trim().split("\n").map(JSON.parse)).toEqual(records);
  expect(page.stdout).toContain("FORGED");
  expect(shown.stdout + copy.stdout + page.stdout).not.toMatch(/[\x80-\x9f]/);
});

it.each(["writeSync", "renameSync"])("leaves nothing of a fork when SIGINT comes in %s", async (name) => {
  const box = sandbox();
  const path = box.write("s.jsonl", sessionText([user("a".repeat(3 << 20))]));
  const once = 'if (!global.sent) global.sent = process.kill(process.pid, "SIGINT"); return real(...args);';
  const { status, stderr } = await runPatched(
    box,
    name,
    once,
    ["--fork", path, "--session-dir", "forks"],
    ["!touch x"],
  );
  expect([status, stderr]).toEqual([130, "Fork cancelled\n"]);
  expect(readdirSync(`${box.cwd}/forks`)).toEqual([]);
});

it.each([
  ["EROFS", "the file system is read-only"],
  ["EACCES", "permission denied"],
])("names %s in the agent folder, and the way out", async (code, words) => {
  const box = sandbox();
  // As Node does, whose recursive mkdir hides the cause.
  const refuse = `throw Object.assign(new Error("no"), { errno: -1, code: args[1]?.recursive ? "ENOENT" : "${code}" });`;
  const { status, stderr } = await runPatched(box, "mkdirSync", refuse, [], ["!true"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^Cannot write .*: ${words}\\nMake it .* --agent-dir`));
});

it("starts a session without loading the page, the masking rules or Markdown", async () => {
  const box = sandbox();
  const coverage = scratchDir();
  await box.run([], { input: ["/session"], env: { NODE_V8_COVERAGE: coverage } });
  const loaded = readdirSync(coverage)
    .flatMap((name) => JSON.parse(readFileSync(join(coverage, name), "utf8")).result)
    .filter(({ url }) => url.includes("/dist/"))
    .flatMap(({ url }) => readFileSync(new URL(url), "utf8").match(/^\/\/ \S+$/gm) ?? []);
  expect(loaded.join()).toContain("session-agent/src");
  expect(loaded.filter((file) => /session-(export-html|redact|share)|marked|pi-tui/.test(file))).toEqual([]);
});

it("opens the tree without parsing, parses no tool output for its labels, and stops when cancelled", async () => {
  const calls = assistant([toolCall("c", "bash", { command: "make" })]);
  const session = parseSession(sessionText([user("go"), calls, toolResult("c", "bash", "output")]));
  const parsed = [];
  const entry = session.entry.bind(session);
  session.entry = (node) => parsed.push(node) && entry(node);
  const cancel = new AbortController();
  const notes = [];
  const app = {
    runtime: { log: { session } },
    ui: { busy: (_, work) => work(cancel.signal), note: (n) => notes.push(n) },
  };
  const { choices } = await readInSlices(app, treeChoices);
  expect(parsed).toEqual([]);
  expect(choices.map(({ label }) => label)).toEqual(["you: go", "bash: make"]);
  expect(parsed).toEqual(session.nodes.slice(0, 2));

  setTimeout(() => cancel.abort());
  const endless = function* () {
    for (;;) yield;
  };
  expect([await readInSlices(app, endless), notes]).toEqual([undefined, ["Cancelled"]]);
});

it("lists the same tree however its lines are spelled", () => {
  const rowsOf = (text) => {
    const reading = treeChoices(parseSession(text));
    let step = reading.next();
    while (!step.done) step = reading.next();
    return step.value.choices.map(({ value, indent, label, tag }) => [value, indent, label, tag]);
  };
  const said = (text) => assistant([{ type: "text", text }, toolCall("c", "read", { path: "text" })]);
  const usual = sessionText([
    user("go"),
    said(""),
    said("\n "),
    said("\nlate"),
    said("early"),
    toolResult("c", "read", ""),
  ]);
  expect(rowsOf(usual).map((row) => row[2])).toEqual(["you: go", "agent: late", "agent: early", "read: text"]);
  expect(rowsOf(usual.replaceAll('":', '": '))).toEqual(rowsOf(usual));
});
