import { expect } from "vitest";
import { it } from "./harness/machine.ts";

const BODY = "k7Qz2mXv9".repeat(4);
const KEY = `ghp_${BODY}`;

it.for(["claude-code", "codex", "opencode", "opencode2", "copilot", "pi"])(
  "after a scrub no file has the key, and %s resumes the session",
  async (agent, { machine }) => {
    machine.choose(agent);
    machine.mock.script({ thinking: `The key is ${KEY}.`, text: `I will use ${KEY} then.` });
    await machine.prompt(agent, `Deploy with ${KEY} please`);
    const [{ id }] = JSON.parse((await machine.baton("list", "--json")).stdout);
    await machine.baton("backup");
    const holders = async () => (await machine.run(["grep", "-rli", BODY, machine.home])).stdout;
    expect(await holders()).not.toBe("");

    expect(await machine.baton("scrub", "--all", "--yes")).toMatchObject({ status: 0, stderr: "" });
    expect(await holders()).toBe("");
    const { items } = await machine.prompt(agent, "And now?", id);
    expect(JSON.stringify(items)).toMatch(/Deploy with \[REDACTED:github-token\].*I will use \[REDACTED.*And now\?/s);
    expect(await machine.baton("backup")).toMatchObject({ status: 0, stderr: "" });
    expect(await machine.baton("secrets", "--all")).toMatchObject({ status: 0 });
  },
);
