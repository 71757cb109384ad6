import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildContext, contentText, parseSession, sumTotals, toolAction } from "@baton/session-format";
import { corpusDir, describeWith } from "@baton/test-support";
import { describe, expect } from "vitest";
import { sourceOf } from "./harness/agents.ts";
import { it } from "./harness/machine.ts";
import { TOKENS } from "./harness/protocols/protocol.ts";

const COMMAND = "echo made-$((40 + 2))";
const SHELL_CALLS = {
  "claude-code": { name: "Bash", args: { command: COMMAND } },
  codex: { name: "exec_command", args: { cmd: COMMAND } },
  opencode: { name: "bash", args: { command: COMMAND, description: "Count" } },
  opencode2: { name: "shell", args: { command: COMMAND } },
  copilot: { name: "bash", args: { command: COMMAND, description: "Count" } },
  gemini: { name: "run_shell_command", args: { command: COMMAND } },
};

async function silently(machine, ...args) {
  const { status, stdout, stderr } = await machine.baton(...args);
  expect([args, status, stderr]).toEqual([args, 0, ""]);
  return stdout;
}

describe.each(Object.entries(SHELL_CALLS))("%s", (agent, call) => {
  it("writes a session that Baton lists, dumps, exports and checks with no warning", async ({ machine }) => {
    machine.mock.script({ text: "Counting.", call }, { text: "It is forty-two." });
    await machine.prompt(agent, "count-for-me");
    const rows = JSON.parse(await silently(machine, "list", "--json"));
    expect(rows).toMatchObject([{ source: sourceOf(agent), cwd: machine.project, messageCount: 4 }]);
    const [dump, exported, page, check] = await Promise.all([
      silently(machine, "dump", rows[0].id),
      silently(machine, "export", rows[0].id, "-", "--format", "jsonl"),
      silently(machine, "export", rows[0].id, "-", "--static"),
      silently(machine, "check", rows[0].id, "--json"),
    ]);
    for (const text of [dump, page]) expect(text).toMatch(/count-for-me.*Counting\..*made-42.*forty-two/s);
    expect(JSON.parse(check)).toMatchObject({ problems: [], notes: [] });
    const session = parseSession(exported);
    const tokens = { total: 2 * (TOKENS.input + TOKENS.output) };
    expect(sumTotals(session.entries())).toMatchObject({ turns: 1, toolCalls: 1, tokens });
    const reply = buildContext(session).messages.find(({ role }) => role === "assistant");
    expect(toolAction(reply.content.at(-1))).toEqual({ kind: "shell", command: COMMAND });
  });
});

it("counts the tokens of a Copilot CLI session that never shut down", async ({ machine }) => {
  machine.mock.script({ call: SHELL_CALLS.copilot });
  await machine.prompt("copilot", "count-for-me");
  const [{ path }] = JSON.parse(await silently(machine, "list", "--json"));
  writeFileSync(path, readFileSync(path, "utf8").replace(/^\{"type":"session\.shutdown".*/ms, ""));
  expect(readFileSync(path, "utf8")).not.toContain("session.shutdown");
  const { total } = JSON.parse(await silently(machine, "usage", "--json"));
  expect(total).toMatchObject({ input: 2 * TOKENS.input, output: 2 * TOKENS.output });
});

/** Puts a real transcript where its agent looks, as a session of this machine's project. */
const PLANT = {
  "claude-code"(machine, records, id) {
    const moved = records.map((record) => ({ ...record, sessionId: id, cwd: machine.project }));
    return [`.claude/projects/${machine.project.replace(/[^A-Za-z\d]/g, "-")}/${id}.jsonl`, moved];
  },
  codex(machine, [meta, ...rest], id) {
    const payload = { ...meta.payload, id, cwd: machine.project, model_provider: "mock" };
    return [`.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`, [{ ...meta, payload }, ...rest]];
  },
};

const squeezed = (text) => text.replace(/\s+/g, " ").trim();

/** What was said and done, in order. A result is its call's id: each side wraps the output in its own way. */
function inBaton(session) {
  return buildContext(session).messages.flatMap((message) => {
    if (message.role === "toolResult") return [{ role: "result", id: message.toolCallId }];
    if (message.role === "compactionSummary") return [{ role: "user", text: squeezed(message.summary) }];
    if (message.role === "bashExecution") return [{ role: "user", text: squeezed(message.command) }];
    if (message.role !== "user" && message.role !== "assistant") return [];
    return message.content.flatMap((block) => {
      if (block.type === "toolCall") return [{ role: "call", id: block.id }];
      const text = squeezed(contentText([block]));
      // Claude Code sends a typed command in tags of its own.
      return text ? [{ role: message.role, text: text.replace(/^(\/\S+).*/, "$1") }] : [];
    });
  });
}

const CASES = [
  ["claude-code", "2.0.42-queue"],
  ["claude-code", "2.1.42-rewind"],
  ["claude-code", "2.0.13-compact"],
  ["claude-code", "2.1.114-attachments-teams"],
  ["claude-code", "1.0.108-inline-sidechains"],
  ["codex", "0.47-apply-patch"],
  ["codex", "0.66-ghost-snapshot"],
  ["codex", "0.93-images"],
];

describeWith("corpus", "Baton's context", () => {
  it.for(CASES)("is what %s sends on resuming %s", async ([agent, name], { machine }) => {
    const id = randomUUID();
    const lines = readFileSync(join(corpusDir, agent, `${name}.jsonl`), "utf8")
      .trim()
      .split("\n");
    const [path, records] = PLANT[agent](
      machine,
      lines.map((line) => JSON.parse(line)),
      id,
    );
    const file = machine.write(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    const ours = inBaton(parseSession(await silently(machine, "export", file, "-", "--format", "jsonl")));
    // The mock refuses a real provider's signatures. What was sent is recorded all the same.
    await machine.prompt(agent, "carry-on", id).catch(() => undefined);
    const [{ items }] = machine.mock.requests;
    const sent = items.slice(
      0,
      items.findLastIndex(({ text }) => text?.includes("carry-on")),
    );

    const isWork = ({ role }) => role === "call" || role === "result" || role === "assistant";
    const work = sent
      .filter(isWork)
      .map(({ role, id, text }) => (role === "assistant" ? { role, text: squeezed(text) } : { role, id }));
    expect(work.filter(({ text }) => text !== "No response requested.")).toEqual(ours.filter(isWork));
    // The agent's own instructions and reminders lie among the prompts, so each prompt is looked for in turn.
    let rest = squeezed(sent.flatMap(({ role, text }) => (role === "user" ? text : [])).join(" "));
    for (const { text } of ours.filter(({ role }) => role === "user")) {
      expect(rest).toContain(text);
      rest = rest.slice(rest.indexOf(text) + text.length);
    }
  });
});
