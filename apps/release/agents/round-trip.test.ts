import { join } from "node:path";
import { assistant, describeWith, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { expect } from "vitest";
import { it } from "./harness/machine.ts";
import { inTerminal } from "./harness/pane.ts";

const handOff = async (machine, ...args) => JSON.parse((await machine.baton("handoff", ...args, "--json")).stdout);

it("goes from Claude Code to Codex and back, twice, with a real turn in each", async ({ machine }) => {
  const file = join(machine.project, "notes.txt");
  const patch = "*** Begin Patch\n*** Update File: notes.txt\n@@\n-alpha\n+beta\n*** End Patch";
  const script = `text(await tools.apply_patch(${JSON.stringify(patch)}))`;
  machine.mock.script({ call: { name: "Write", args: { file_path: file, content: "alpha\n" } } }, { text: "ANSWER-1" });
  await machine.prompt("claude-code", "PROMPT-1");
  machine.mock.script({ call: { name: "exec", args: script } }, { text: "ANSWER-2" });
  await machine.prompt("codex", "PROMPT-2", (await handOff(machine, "--to", "codex")).id);
  machine.mock.script({ text: "ANSWER-3" });
  const back = await machine.prompt("claude-code", "PROMPT-3", (await handOff(machine, "--to", "claude-code")).id);

  const marks = ({ items }) =>
    JSON.stringify(items)
      .match(/(PROMPT|ANSWER)-\d|<baton-handoff|<environment_context/g)
      .join(" ");
  expect(marks(back)).toBe("PROMPT-1 ANSWER-1 PROMPT-2 ANSWER-2 <baton-handoff PROMPT-3");
  expect(back.items.filter(({ role }) => role === "call").map(({ name, args }) => [name, args])).toEqual([
    ["Write", { file_path: file, content: "alpha\n" }],
    ["Edit", { file_path: file, old_string: "alpha", new_string: "beta" }],
  ]);

  const again = await machine.prompt("codex", "PROMPT-4", (await handOff(machine, "--to", "codex")).id);
  expect(marks(again)).toBe(
    "PROMPT-1 ANSWER-1 PROMPT-2 ANSWER-2 PROMPT-3 ANSWER-3 <baton-handoff <environment_context PROMPT-4",
  );
  expect(JSON.stringify(again.items)).not.toMatch(/system-reminder|No response requested/);

  const rows = JSON.parse((await machine.baton("list", "--json")).stdout);
  expect(rows.map(({ source }) => source)).toEqual(["codex", "claude-code", "codex", "claude-code"]);
  expect(rows.map(({ parentSession }) => parentSession)).toEqual([...rows.slice(1).map(({ id }) => id), undefined]);
});

describeWith("tmux", "the agent's own picker lists the session, and its screen shows the work", () => {
  it.for([
    ["claude-code", "claude --resume", "Parser work", /Update\(.*p\.js\)[\s\S]*\+let b = 3[\s\S]*Ran 1 shell command/],
    ["codex", "codex resume", "Fix the parser", /Edited .*p\.js[\s\S]*\+let b = 3[\s\S]*npm test\s+3 passing/],
    ["pi", "bun run --bun pi --resume", "Parser work", /edit .*p\.js[\s\S]*\+1 let b = 3[\s\S]*npm test\s+3 passing/],
  ])("%s", async ([agent, picker, row, work], { machine }) => {
    const stored = sessionText(
      [
        user("Fix the parser"),
        assistant([toolCall("1", "edit", { path: "p.js", oldText: "let b = 2", newText: "let b = 3" })]),
        toolResult("1", "edit", "updated"),
        assistant([toolCall("2", "bash", { command: "npm test" })]),
        toolResult("2", "bash", "3 passing"),
        assistant("All green."),
      ],
      { cwd: machine.project, title: "Parser work" },
    );
    await handOff(machine, machine.write("work.jsonl", stored), "--to", agent);
    await inTerminal(machine, picker, {}, async (pane) => {
      await pane.sees(row);
      await pane.press("Enter");
      await pane.sees("All green.");
      // Codex folds a finished turn's work away.
      if (agent === "codex") await pane.press("C-t");
      await pane.sees(work);
    });
  });
});
