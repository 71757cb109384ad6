import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { it } from "./harness/machine.ts";
import { TOKENS } from "./harness/protocols/protocol.ts";

it("reads Kilo's session and subagent, and restores them for it to resume", async ({ machine }) => {
  Object.assign(machine.env, {
    KILO_DISABLE_AUTOUPDATE: "1",
    KILO_DISABLE_DEFAULT_PLUGINS: "1",
    KILO_DISABLE_MODELS_FETCH: "1",
    KILO_DISABLE_SESSION_INGEST: "1",
    KILO_NO_DAEMON: "1",
    KILO_TELEMETRY_LEVEL: "off",
  });
  machine.write(".config/kilo/opencode.json", {
    model: "anthropic/claude-sonnet-4-6",
    enabled_providers: ["anthropic"],
    provider: { anthropic: { options: { baseURL: `${machine.env.ANTHROPIC_BASE_URL}/v1` } } },
  });
  const json = async (...args) => JSON.parse((await machine.baton(...args, "--json")).stdout);
  machine.mock.script(
    { call: { name: "task", args: { subagent_type: "general", description: "Look", prompt: "Find the heron" } } },
    { text: "By the weir." },
    { text: "ANSWER-1" },
  );
  expect(await machine.run(["kilo", "run", "--auto", "PROMPT-1"])).toMatchObject({ status: 0 });
  const sessions = await json("list");
  expect(sessions).toMatchObject([{ source: "kilo", cwd: machine.project }]);
  const { total } = await json("usage");
  expect(total.input).toBe(3 * TOKENS.input);
  expect(total.cost).toBeCloseTo((3 * (3 * TOKENS.input + 15 * TOKENS.output)) / 1e6, 6);

  expect(await machine.baton("backup")).toMatchObject({ status: 0, stderr: "" });
  rmSync(join(machine.home, ".local/share/kilo"), { recursive: true });
  expect(await machine.baton("restore", "--all")).toMatchObject({ status: 0, stderr: "" });
  expect(await machine.run(["kilo", "run", "--session", sessions[0].id, "PROMPT-2"])).toMatchObject({ status: 0 });
  expect(JSON.stringify(machine.mock.requests.at(-1).items)).toMatch(/PROMPT-1.*By the weir.*ANSWER-1.*PROMPT-2/);
  expect(machine.mock.refusals).toEqual([]);
});
