import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { corpusFiles, describeWith } from "@baton/test-support";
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
