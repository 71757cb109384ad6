import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describeWith, repoRoot } from "@baton/test-support";
import { expect, vi } from "vitest";
import { it } from "./harness/machine.ts";
import { inTerminal } from "./harness/pane.ts";

const BATON = `${process.execPath} ${join(repoRoot, "apps/cli/dist/baton.js")}`;
const ANSWER = "The walrus is in the attic.";
const AGENTS = ["claude-code", "codex", "pi", "omp", "opencode", "opencode2", "gemini", "copilot"];

/** What stands between `baton resume` and the agent's prompt: each a text on the screen, which Enter answers. */
const QUESTIONS = {
  own: { copilot: ["Do you trust"] },
  moved: {
    copilot: ["Do you trust"],
    pi: ["→ Continue in"],
    opencode: ["→ Hand off to a new session of opencode"],
  },
};

/** One turn of a real agent, in the project or in a clone of it that is then removed. */
async function pastSession(machine, agent, place) {
  machine.choose(agent);
  // pi's command needs Node 22 or bun.
  const pi = (await machine.run(["sh", "-c", "command -v pi"])).stdout.trim();
  chmodSync(machine.write("bin/pi", `#!/bin/sh\nexec bun ${pi} "$@"\n`), 0o755);
  const { project } = machine;
  const git = "git init -q && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m first";
  await machine.run(["sh", "-c", `${git} && git remote add origin https://example.com/demo/zoo.git`]);
  if (place === "moved") {
    machine.project = join(machine.home, "old");
    mkdirSync(machine.project);
    await machine.run(["cp", "-a", join(project, ".git"), "."]);
  }
  machine.mock.script({ text: ANSWER });
  await machine.prompt(agent, "Where is the walrus?");
  const [{ id }] = JSON.parse((await machine.baton("list", "--json")).stdout);
  if (place === "moved") rmSync(machine.project, { recursive: true });
  machine.project = project;
  machine.env.PATH = `${join(machine.home, "bin")}:${machine.env.PATH}`;
  return id;
}

/** The agent shows the past answer, and sends it to the model with a new prompt, from the project's folder. */
async function carriesOn(machine, pane, prompt = "And now") {
  await pane.sees(ANSWER);
  const sendOrType = async () => {
    const sent = machine.mock.requests.map(({ body }) => JSON.stringify(body));
    const found = sent.find((body) => body.includes(ANSWER) && body.includes(prompt));
    // An agent drops the keys that come before it is ready.
    if (!found) await pane.press("Enter").then(() => pane.type(prompt));
    return found;
  };
  expect(await vi.waitUntil(sendOrType, { timeout: 60_000, interval: 2000 })).toContain(machine.project);
  expect(machine.mock.refusals).toEqual([]);
}

/** opencode 2 drops a choice that comes before it is ready, and then asks again. */
async function chooseFolder(pane) {
  await pane.sees("Choose directory");
  let presses = 0;
  const answer = async () => {
    const screen = await pane.screen();
    const isAsking = /Choose directory|Other\s+~\/project/.test(screen) && !screen.includes("Moved to");
    // Not at every look, since an Enter that comes while it moves the session asks again too.
    if (isAsking && presses++ % 8 === 0) await pane.press("Enter");
    return screen.includes("Moved to");
  };
  await vi.waitUntil(answer, { timeout: 60_000, interval: 250 });
  await pane.losesSightOf("Choose directory");
}

describeWith("tmux", "going back into a real agent", () => {
  it.concurrent.for(["claude-code", "codex"])(
    "from baton to %s in a few letters and Enter",
    async (agent, { machine }) => {
      await machine.prompt(agent, "Tune the cache");
      await pastSession(machine, agent, "own");
      await machine.prompt(agent, "Write the docs");
      await inTerminal(machine, "sh", { columns: 80, rows: 24 }, async (pane) => {
        await pane.type(`${BATON}\r`);
        await pane.sees("New session");
        await pane.type("walr\r");
        await pane.sees(agent === "codex" ? "Ask Codex" : "Claude Code v");
        await carriesOn(machine, pane);
        await pane.press("C-z");
        await pane.sees("Stopped");
        await pane.type("fg\r");
        await carriesOn(machine, pane, "Back again");
      });
    },
  );

  it.concurrent.for([...AGENTS.slice(2).map((agent) => [agent, "own"]), ...AGENTS.map((agent) => [agent, "moved"])])(
    "%s, in its %s folder",
    async ([agent, place], { machine }) => {
      const id = await pastSession(machine, agent, place);
      // Its server outlives the terminal, on a port that is the same for every HOME.
      if (agent === "opencode2")
        await machine.run(["opencode", "service", "set", "port", place === "own" ? "29374" : "29375"]);
      await inTerminal(machine, `${BATON} resume ${id}; sleep 100`, { rows: 50 }, async (pane) => {
        for (const question of QUESTIONS[place][agent] ?? []) {
          await pane.sees(question);
          await pane.press("Enter");
        }
        if (agent === "opencode2" && place === "moved") await chooseFolder(pane);
        await carriesOn(machine, pane);
      });
    },
  );
});
