import { mkdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { buildContext, contentText } from "@baton/session-format";
import { createService, handOff, withSession } from "@baton/session-service";
import {
  assistant,
  corpusDir,
  corpusFiles,
  describeWith,
  sessionText,
  text,
  toolCall,
  toolResult,
  user,
} from "@baton/test-support";
import { expect } from "vitest";
import * as z from "zod";
import { bubble, editorDatabase } from "../../../packages/session-import/test/formats/cursor.ts";
import { sourceOf } from "./harness/agents.ts";
import { it } from "./harness/machine.ts";

const FILES = ["claude-code", "codex", "pi", "omp", "opencode", "gemini", "copilot"]
  .flatMap(corpusFiles)
  .map((path) => relative(corpusDir, path));
/** These are slow to start, so each gets a few files unless BATON_TEST_ALL_FILES is set. */
const FEW = process.env.BATON_TEST_ALL_FILES
  ? FILES
  : ["claude-code/2.1.3-images-summaries.jsonl", "codex/0.47-apply-patch.jsonl"];
const CASES = [
  ...FILES.flatMap((file) => ["claude-code", "codex", "pi"].map((agent) => [file, agent])),
  ...FEW.flatMap((file) => ["omp", "opencode", "opencode2", "gemini"].map((agent) => [file, agent])),
];
/** The agent's own, though it offers them only to some models. */
const PLAN_TOOLS = { "claude-code": "TodoWrite", codex: "update_plan" };
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const serviceOn = ({ home, project, env }) => createService({ home, cwd: project, env });
const contextOf = (service, ref) => withSession(service, ref, ({ session }) => buildContext(session).messages);
const textsOf = (items, role) => items.flatMap((item) => (item.role === role ? item.text : []));
const spoken = (messages, role) =>
  messages.flatMap((one) => (one.role === role && contentText(one.content).trim()) || []);
const squeezed = (texts) => texts.join("").replace(/\s/g, "");

/** Hands off, resumes in the real agent, and checks that it sent on all that Baton wrote, in its own tools. */
async function resumed(machine, ref, agent) {
  machine.choose(agent);
  const service = serviceOn(machine);
  // Codex's newest models reach their tools through a script, and its request then has no schemas to check against.
  machine.write(".codex/config.toml", `model = "gpt-5.5"\n${readFileSync(join(machine.home, ".codex/config.toml"))}`);
  const { id } = await handOff(service, ref, { to: sourceOf(agent) });
  const written = await contextOf(service, id);
  const copiedFrom = await withSession(service, ref, ({ session }) => session.header.id);
  expect(await withSession(service, id, ({ session }) => session.header.parentSession)).toBe(copiedFrom);
  const { items, tools } = await machine.prompt(agent, "Carry on", id);

  for (const role of ["user", "assistant"]) {
    const sent = squeezed(textsOf(items, role));
    expect(spoken(written, role).filter((said) => !sent.includes(squeezed([said])))).toEqual([]);
  }
  const calls = items.filter((item) => item.role === "call");
  expect(calls).toHaveLength(written.filter((one) => one.role === "toolResult").length);
  for (const { name, args } of calls.filter((call) => call.name !== PLAN_TOOLS[agent])) {
    expect([...tools.keys()]).toContain(name);
    const schema = tools.get(name);
    // pi marks its optional arguments as required and nullable.
    const required = schema?.required?.filter((key) => !schema.properties[key].anyOf);
    if (schema) z.fromJSONSchema({ ...schema, required }).parse(args);
  }
  expect(
    textsOf(items, "user")
      .join()
      .match(/<baton-handoff .*?baton show|Carry on\W*$/gs),
  ).toHaveLength(2);
  return { items, written };
}

describeWith("corpus", "a real transcript is accepted", () => {
  it.concurrent.for(CASES)("%s in %s", async ([file, agent], { machine }) => {
    const path = join(corpusDir, file);
    const { items } = await resumed(machine, path, agent);
    const prompts = spoken(await contextOf(serviceOn(machine), path), "user");
    for (const prompt of prompts.length > 0 ? [prompts[0], prompts.at(-1)] : []) {
      expect(squeezed(textsOf(items, "user"))).toContain(squeezed([prompt]).slice(0, 500));
    }
    const history = items
      .slice(
        0,
        items.findIndex((item) => item.text?.includes("<baton-handoff")),
      )
      .filter(({ role }) => role !== "system");
    const bytes = Buffer.byteLength(history.map((item) => item.text ?? JSON.stringify(item.args ?? "")).join(""));
    expect(bytes / 4).toBeLessThan(100_000);
  });
});

it("a chat of Cursor's editor goes on in Claude Code, with its calls as Claude Code's own", async ({ machine }) => {
  const { addChat, database } = editorDatabase(machine.home);
  const chunks = [{ diffString: "- retries = 1\n+ retries = 3", oldStart: 1, newStart: 1, oldLines: 1, newLines: 1 }];
  const bubbles = [
    bubble.prompt("p", "Retry three times"),
    bubble.call("c1", "read_file_v2", { targetFile: "a.toml" }, { contents: "retries = 1" }),
    bubble.call("c2", "edit_file", { target_file: "a.toml" }, { diff: { chunks } }),
    bubble.call("c3", "run_terminal_command_v2", { command: "make test" }, { output: "all pass" }),
    bubble.reply("r", "It retries three times now."),
  ];
  addChat("c0ffee00", bubbles, { workspaceIdentifier: { uri: { fsPath: machine.project } } });
  database.close();
  const { items } = await resumed(machine, "c0ffee", "claude-code");
  expect(items.filter(({ role }) => role === "call")).toMatchObject([
    { name: "Read" },
    { name: "Edit", args: { old_string: "retries = 1", new_string: "retries = 3" } },
    { name: "Bash", args: { command: "make test" } },
  ]);
  expect(textsOf(items, "user").join()).toContain("Retry three times");
});

it.concurrent.for(["claude-code", "codex", "pi", "omp", "opencode", "opencode2", "gemini"])(
  "%s is given a history that its provider takes, from one that no provider would",
  async (agent, { machine }) => {
    // Its name is too long for Claude Code's folder of it, and not ASCII.
    const cwd = join(machine.project, agent === "claude-code" ? `é ${"long-".repeat(40)}` : "é and spaces");
    mkdirSync(cwd);
    machine.project = cwd;
    const image = (data, mimeType) => ({ type: "image", data, mimeType });
    const stored = sessionText(
      [
        assistant("cut off from its prompt"),
        toolResult("gone", "Read", "an orphan"),
        user([
          text(" "),
          text("/etc/hosts is half \ud83d"),
          image(PNG, "image/jpeg"),
          image("JVBERi0x", "application/pdf"),
        ]),
        assistant([
          { type: "thinking", thinking: "unsigned" },
          text(""),
          toolCall(`fc_${"x".repeat(90)}|1`, "mcp.web:search"),
          toolCall("same", "Read", { file_path: "shot.png" }),
          toolCall("same", "Bash", { command: "false" }),
          toolCall("unanswered", "Edit", { file_path: "a", old_string: "x", new_string: "y" }),
        ]),
        toolResult("same", "Read", "", { content: [image(PNG, "image/png")] }),
        toolResult("same", "Bash", "", { content: [image(PNG, "image/png")], isError: true }),
        assistant([toolCall("half", "Bash")], { stopReason: "aborted" }),
        user(null),
        assistant([toolCall("plan", "TodoWrite", { todos: [{ content: "ship", status: "pending" }] })]),
      ],
      { cwd },
    );
    const { items, written } = await resumed(machine, machine.write("odd.jsonl", stored), agent);
    expect(items.filter((item) => item.role === "image")).toHaveLength(2);
    expect(spoken(written, "user")).toEqual([expect.stringMatching(/^\/etc\/hosts is half/)]);
  },
);
