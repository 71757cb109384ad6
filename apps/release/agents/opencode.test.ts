import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseSession } from "@baton/session-format";
import { expect } from "vitest";
import { it } from "./harness/machine.ts";
import { TOKENS } from "./harness/protocols/protocol.ts";

const json = async (machine, ...args) => JSON.parse((await machine.baton(...args, "--json")).stdout);
const spent = async (machine) => (await json(machine, "usage")).total.input / TOKENS.input;
const said = ({ items }) => JSON.stringify(items).match(/(PROMPT|ANSWER)-\d/g);

/** Backs up, deletes opencode's store, and restores. */
async function restored(machine) {
  expect(await machine.baton("backup")).toMatchObject({ status: 0, stderr: "" });
  rmSync(join(machine.home, ".local/share/opencode"), { recursive: true });
  return machine.baton("restore", "--all");
}

it("reads a session that both versions went on with as one, and restores all of it", async ({ machine }) => {
  await machine.prompt("opencode", "PROMPT-1");
  const [{ id }] = await json(machine, "list");
  await machine.prompt("opencode2", "PROMPT-2", id);
  expect(said(await machine.prompt("opencode", "PROMPT-3", id))).toEqual(["PROMPT-1", "PROMPT-3"]);

  expect(await json(machine, "list")).toMatchObject([{ id }]);
  expect((await machine.baton("dump", id)).stdout.match(/PROMPT-\d/g)).toEqual(["PROMPT-1", "PROMPT-3"]);
  expect((await machine.baton("search", "PROMPT-2")).stdout).toContain("PROMPT-2");
  expect(await spent(machine)).toBe(3);

  // `opencode` is version 1 here, so Baton must find the other.
  expect(await restored(machine)).toMatchObject({ status: 0, stderr: "" });
  expect(said(await machine.prompt("opencode2", "PROMPT-4", id))).toEqual([1, 2, 3, 4].map((n) => `PROMPT-${n}`));
});

it("reads version 2's edits, subagent, fork and export, and restores them", async ({ machine }) => {
  machine.choose("opencode2");
  machine.write("project/notes.txt", "alpha\n");
  machine.mock.script(
    { call: { name: "edit", args: { path: "notes.txt", oldString: "alpha", newString: "beta" } } },
    { call: { name: "read", args: { path: "absent.txt" } } },
    { call: { name: "subagent", args: { agent: "general", description: "Look", prompt: "Find the heron" } } },
    { text: "The heron is by the weir." },
    { text: "ANSWER-1" },
  );
  await machine.prompt("opencode2", "PROMPT-1");
  const [{ id }] = await json(machine, "list");
  await machine.run(["opencode", "run", "--standalone", "--fork", "--session", id, "PROMPT-2"]);
  expect(await json(machine, "list")).toMatchObject([{ parentSession: id }, { id }]);
  expect(await spent(machine)).toBe(6);

  const file = machine.write(
    "export.json",
    (await machine.run(["opencode", "session", "export", "--standalone", id])).stdout,
  );
  const session = parseSession((await machine.baton("export", file, "-", "--format", "jsonl")).stdout);
  const results = [...session.entries()].flatMap(({ message }) => (message?.role === "toolResult" ? message : []));
  expect(results).toMatchObject([
    { details: { patch: expect.stringContaining("-alpha\n+beta") } },
    { isError: true },
    { isError: false },
  ]);

  expect(await restored(machine)).toMatchObject({ status: 0, stderr: "" });
  rmSync(join(machine.home, ".xcsh"), { recursive: true });
  expect(await spent(machine)).toBe(6);
  expect((await machine.baton("search", "weir")).stdout).toContain("by the weir");
});

it.for(["opencode", "opencode2"])(
  "%s resumes a session restored from the earliest files",
  async (agent, { machine }) => {
    machine.choose(agent);
    const id = "ses_7f0000000ffeEarliestLayout";
    const folder = ".local/share/opencode/project/shop/storage/session";
    const time = { created: 1750000000000, completed: 1750000001000 };
    const metadata = { sessionID: id, time, tool: { call_1: { title: "ls", time: { start: 1, end: 2 } } } };
    const tokens = { input: TOKENS.input, output: 1, reasoning: 0, cache: { read: 0, write: 0 } };
    const path = { cwd: machine.project, root: machine.project };
    const assistant = { providerID: "anthropic", modelID: "claude-sonnet-4-6", system: [], path, cost: 0, tokens };
    const toolInvocation = {
      state: "result",
      toolCallId: "call_1",
      toolName: "bash",
      args: { command: "ls" },
      result: "ANSWER-1",
    };
    machine.write(`${folder}/info/${id}.json`, {
      id,
      title: "Early",
      version: "0.1.100",
      time: { created: time.created, updated: time.completed },
    });
    machine.write(`${folder}/message/${id}/msg_01.json`, {
      id: "msg_01",
      role: "user",
      parts: [{ type: "text", text: "PROMPT-1" }],
      metadata,
    });
    machine.write(`${folder}/message/${id}/msg_02.json`, {
      id: "msg_02",
      role: "assistant",
      parts: [{ type: "step-start" }, { type: "tool-invocation", toolInvocation }, { type: "text", text: "ANSWER-2" }],
      metadata: { ...metadata, assistant },
    });
    expect(await restored(machine)).toMatchObject({ status: 0, stderr: "" });
    expect(said(await machine.prompt(agent, "PROMPT-2", id)).sort()).toEqual([
      "ANSWER-1",
      "ANSWER-2",
      "PROMPT-1",
      "PROMPT-2",
    ]);
    expect(await spent(machine)).toBe(2);
  },
);
