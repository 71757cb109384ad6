import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { corpusFiles, describeWith, repoRoot, sessionText, user } from "@baton/test-support";
import { expect } from "vitest";
import { it } from "./harness/machine.ts";

describeWith("corpus", "usage beside ccusage", () => {
  it.for([
    ["claude", "claude-code", ".claude/projects/corpus/"],
    ["codex", "codex", ".codex/sessions/2026/01/01/rollout-"],
  ])("agrees on %s's tokens and cost within 1%", async ([agent, source, place], { machine }) => {
    for (const path of corpusFiles(source)) machine.write(place + basename(path), readFileSync(path, "utf8"));
    const { totals } = JSON.parse((await machine.run(["ccusage", agent, "monthly", "--json", "--offline"])).stdout);
    const { total } = JSON.parse((await machine.baton("usage", "--source", source, "--json")).stdout);
    const tokens = total.input + total.output + total.cacheRead + total.cacheWrite;
    expect(Math.abs(tokens / totals.totalTokens - 1)).toBeLessThan(0.01);
    expect(Math.abs(total.output / totals.outputTokens - 1)).toBeLessThan(0.01);
    expect(Math.abs(total.cost / (totals.totalCost ?? totals.costUSD) - 1)).toBeLessThan(0.01);
  });
});

it("Claude Code calls search_sessions and gets the hit", async ({ machine }) => {
  const past = sessionText([user("The kumquat importer skips blank rows")], { id: "a1b2c3d4", cwd: machine.project });
  machine.write(".xcsh/agent/sessions/-project/past.jsonl", past);
  const baton = [process.execPath, join(repoRoot, "apps/cli/dist/baton.js")];
  expect(await machine.run(["claude", "mcp", "add", "baton", "--", ...baton, "mcp"])).toMatchObject({ status: 0 });

  const name = "mcp__baton__search_sessions";
  machine.mock.script({ call: { name, args: { query: "kumquat importer" } } }, { text: "Found it." });
  expect(await machine.run(["claude", "-p", "Recall the fruit", "--allowedTools", name])).toMatchObject({ status: 0 });
  const result = machine.mock.requests.flatMap(({ items }) => items).find(({ role }) => role === "result");
  expect(result.text).toContain("The kumquat importer skips blank rows");
  expect(result.text).toContain('"read":{"id":"a1b2c3d4","at":"e1"');
  expect(machine.mock.refusals).toEqual([]);
});
