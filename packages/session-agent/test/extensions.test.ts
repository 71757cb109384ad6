import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SessionEvents } from "@baton/session-runtime";
import { describeWith, repoRoot, scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { loadExtensions } from "../src/index.ts";
import { startAgent } from "./harness.ts";
import { call, historyOf, mockModel } from "./mock-model.ts";

async function load(sources, files = []) {
  const folder = scratchDir();
  for (const [name, source] of Object.entries(sources)) writeFileSync(join(folder, name), source);
  const events = new SessionEvents();
  return { events, extensions: await loadExtensions({ files, folder, events }) };
}

const withTool = (body) => ({
  "tool.js": `export default (api) => api.registerTool({ name: "mine", description: "d", ${body} })`,
});

it("tells a TypeScript tool of each step of the lifecycle, and ignores its veto", async () => {
  const loaded = await load({
    "probe.ts": `enum Name { Probe = "probe" }
      export default (api: any) => api.registerTool({
        name: Name.Probe, description: "", heard: [], execute: () => "",
        onSession(event: object) { this.heard.push(event); return { cancel: true }; },
      });`,
  });
  const agent = await startAgent(await mockModel(), loaded);
  await agent.session.prompt("hi");
  const first = agent.runtime.log.file;
  const promptId = agent.entries().at(-2).id;
  await agent.runtime.fork({ entryId: agent.runtime.log.session.leafId, position: "at" });
  await agent.runtime.navigateTree(promptId);
  await agent.runtime.close();
  expect(loaded.extensions.tools[0].heard.map((event) => [event.reason, event.previousSessionFile])).toEqual([
    ["start", undefined],
    ["shutdown", undefined],
    ["start", first],
    ["switch", first],
    ["branch", first],
    ["tree", undefined],
    ["shutdown", undefined],
  ]);
});

it.each([
  ["execute: (id, args, signal, onUpdate, { cwd }) => args.word + cwd.slice(-7)", "hiproject"],
  ["execute: async () => ({ content: [{ type: 'text', text: 'as in pi' }], details: {} })", "as in pi"],
  ["execute: () => ({ any: 1 })", '{"any":1}'],
  ["execute() {}", "(no output)"],
  ["execute() { throw new Error('broke') }", "broke"],
  ["execute() { const loop = {}; loop.details = loop; return loop }", "Converting circular structure"],
  ["parameters: { type: 'object', required: ['other'] }, execute: () => 'ran'", "Validation failed"],
])("gives the model a result for %s", async (body, result) => {
  const mock = await mockModel(call("mine", { word: "hi" }));
  await (await startAgent(mock, await load(withTool(body)))).session.prompt("go");
  expect(historyOf(mock.requests[1]).at(-1)).toContain(`result: ${result}`);
});

it("cuts a tool's long output and keeps it whole", async () => {
  const mock = await mockModel(call("mine", {}));
  await (await startAgent(mock, await load(withTool("execute: () => 'line\\n'.repeat(5000)")))).session.prompt("go");
  const [, path] = /All of it is in (.*)\]$/.exec(historyOf(mock.requests[1]).at(-1));
  expect(readFileSync(path, "utf8")).toBe("line\n".repeat(5000));
});

it("aborts a tool that never returns", async () => {
  const loaded = await load(withTool("execute: (id, args, signal, update) => new Promise(() => update('begun'))"));
  const agent = await startAgent(await mockModel(call("mine", {})), loaded);
  const running = agent.session.prompt("go");
  await agent.next("tool-output");
  await agent.session.abort();
  expect((await running).status).toBe("aborted");
});

it("names each extension that fails, keeps nothing of it, and loads the rest", async () => {
  const loaded = await load(
    {
      "a.ts": "export default function (",
      "b.js": "export const other = 1",
      "c.js": `export default (api) => {
        api.on("session_before_switch", () => ({ cancel: true }));
        api.registerCommand("half", { handler() {} });
        api.on("session_strat", () => {});
      }`,
      "d.js": `module.exports = (api) => api.registerCommand("fine", { handler: (args) => args })`,
      "notes.txt": "not code",
    },
    ["/no/such.ts"],
  );
  expect(loaded.extensions.diagnostics.map((one) => one.message)).toEqual([
    "File not found: /no/such.ts",
    expect.stringMatching(/^Cannot load the extension .*a\.ts: ParseError.*$/),
    expect.stringMatching(/b\.js: its default export is not a function$/),
    expect.stringMatching(/c\.js: there is no event session_strat$/),
  ]);
  expect(loaded.extensions.commands.map((command) => command.name)).toEqual(["fine"]);
  expect((await (await startAgent(undefined, loaded)).runtime.newSession()).cancelled).toBe(false);
});

describeWith("git", "the dirty-tree example", () => {
  it("refuses a switch only while the tree is dirty, unless allowed once", async () => {
    const loaded = await load({}, [join(repoRoot, "examples/extensions/dirty-tree-guard.ts")]);
    const { runtime, cwd } = await startAgent(undefined, loaded);
    writeFileSync(join(cwd, "work.txt"), "");
    expect((await runtime.newSession()).cancelled).toBe(false);
    execFileSync("git", ["init", "-q"], { cwd });
    expect(await runtime.newSession()).toEqual({ cancelled: true, message: expect.stringMatching(/^1 file has/) });
    loaded.extensions.commands[0].run("", { cwd, notify() {} });
    expect([(await runtime.newSession()).cancelled, (await runtime.newSession()).cancelled]).toEqual([false, true]);
  });
});
