import { join } from "node:path";
import { parseSession, sumTotals } from "@baton/session-format";
import { expect } from "vitest";
import { KEY } from "./harness/agents.ts";
import { it } from "./harness/machine.ts";
import { TOKENS } from "./harness/protocols/protocol.ts";

it("reads what Cline's CLI writes, with its subagent", async ({ machine }) => {
  const baseUrl = `${machine.env.ANTHROPIC_BASE_URL}/v1`;
  const settings = { provider: "anthropic", apiKey: KEY, model: "claude-sonnet-4-6", baseUrl };
  machine.write(".cline/data/settings/providers.json", {
    version: 1,
    lastUsedProvider: "anthropic",
    providers: { anthropic: { settings, updatedAt: new Date().toISOString(), tokenSource: "manual" } },
  });
  const path = join(machine.project, "a.txt");
  machine.mock.script(
    { text: "Counting.", call: { name: "run_commands", args: { commands: ["echo made-$((40 + 2))", "exit 3"] } } },
    { call: { name: "editor", args: { path, new_text: "the answer is forty-two\n" } } },
    { call: { name: "spawn_agent", args: { systemPrompt: "You check.", task: "check it" } } },
    { text: "Checked." },
    { text: "It is forty-two." },
  );
  expect(await machine.run(["cline", "--act", "count for me"])).toMatchObject({ status: 0 });

  const rows = JSON.parse((await machine.baton("list", "--json")).stdout);
  expect(rows).toMatchObject([{ source: "cline", cwd: machine.project, title: "count for me" }]);
  const [exported, blamed] = await Promise.all([
    machine.baton("export", rows[0].id, "-", "--format", "jsonl"),
    machine.baton("blame", path, "--json"),
  ]);
  expect(exported.stderr).toBe("");
  expect(exported.stdout).toMatch(/count for me.*Counting\..*made-42.*"exitCode":3.*check it.*It is forty-two/s);
  const tokens = { total: 5 * (TOKENS.input + TOKENS.output) };
  expect(sumTotals(parseSession(exported.stdout).entries())).toMatchObject({ turns: 1, toolCalls: 4, tokens });
  expect(blamed.stdout).toContain(rows[0].id);
});
