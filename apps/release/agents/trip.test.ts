import { existsSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, repoRoot } from "@baton/test-support";
import { expect, vi } from "vitest";
import { Machine, it as withOneMachine } from "./harness/machine.ts";
import { inTerminal } from "./harness/pane.ts";

const BATON = `${process.execPath} ${join(repoRoot, "apps/cli/dist/baton.js")}`;
const CLONE = "git init -q && git remote add origin https://example.com/demo/zoo.git";
const LONG_AGO = new Date(Date.now() - 90 * 86_400_000);

const it = withOneMachine.extend<{
  trip: { desk: Machine; laptop: Machine; archive: string; leave(from: Machine): Promise<void> };
}>({
  async trip({ machine: desk }, use) {
    const laptop = new Machine();
    laptop.project = join(laptop.home, "zoo-clone");
    const archive = join(desk.home, "archive");
    /** Backs up, and puts that machine's clone out of sight and the other's in. */
    async function leave(from) {
      expect(await from.baton("backup", "--to", archive, "--no-encrypt")).toMatchObject({ status: 0 });
      const { project } = from === desk ? laptop : desk;
      renameSync(from.project, `${from.project}.away`);
      if (!existsSync(project)) renameSync(`${project}.away`, project);
    }
    try {
      await laptop.start();
      for (const machine of [desk, laptop]) {
        machine.env.BATON_ARCHIVE_PASSWORD = "walrus in the attic";
        await machine.run(["sh", "-c", CLONE]);
      }
      await use({ desk, laptop, archive, leave });
    } finally {
      laptop.stop();
    }
  },
});

const onlySession = async (machine) => JSON.parse((await machine.baton("list", "--json")).stdout)[0];

/** One turn in a terminal, once it shows `ready`. Gives the request, and ends when the reply is on disk. */
async function work(machine, command, ready, prompt, before = async (_pane) => {}) {
  let request: string | undefined;
  await inTerminal(machine, `${command}; sleep 100`, { rows: 50 }, async (pane) => {
    await before(pane);
    await pane.sees(ready);
    const sendOrType = async () => {
      request = machine.mock.requests
        .map(({ body }) => JSON.stringify(body))
        .find((body) => body.includes(prompt) && body.includes('"tools":[{'));
      // An agent drops the keys that come before it is ready.
      if (!request) await pane.press("Enter").then(() => pane.type(prompt));
      return request;
    };
    await vi.waitUntil(sendOrType, { timeout: 60_000, interval: 1000 });
    await pane.sees(new RegExp(`${prompt}.*Done\\.`, "s"));
    await vi.waitFor(
      async () => expect((await machine.baton("--dump", "last")).stdout).toMatch(new RegExp(`${prompt}.*Done\\.`, "s")),
      30_000,
    );
  });
  // Codex's background server would keep the file open for another minute.
  if (existsSync(join(machine.home, ".codex/app-server-daemon")))
    await machine.run(["codex", "app-server", "daemon", "stop"]);
  expect(machine.mock.refusals).toEqual([]);
  return request;
}

describeWith("tmux", "the trip between two machines", () => {
  it.concurrent.for([
    ["claude-code", "claude", "Claude Code v"],
    ["codex", "codex", "Ask Codex"],
  ])("%s goes there and back, and loses nothing if both go on", async ([agent, program, ready], { trip }) => {
    const { desk, laptop, archive, leave } = trip;
    await work(desk, program, ready, "Part one");
    const { id, path } = await onlySession(desk);
    await leave(desk);

    const there = await work(laptop, `${BATON} resume ${id} --from ${archive}`, "Part one", "Part two");
    expect(there).toContain(laptop.project);
    await leave(laptop);

    const back = await work(desk, `${BATON} resume ${id}`, "Part two", "Part three");
    expect(back).toMatch(/Part one.*Part two.*Part three/s);
    expect(JSON.parse((await desk.baton("list", "--json")).stdout)).toMatchObject([{ id, path }]);

    await laptop.run(["mkdir", laptop.project], laptop.home);
    await work(laptop, `${program} ${agent === "codex" ? "resume" : "--resume"} ${id}`, "Part two", "Part apart");
    await laptop.baton("backup", "--to", archive, "--no-encrypt");
    const before = readFileSync(path);
    const told = await desk.baton("restore", id);
    expect(told).toMatchObject({ status: 1, stderr: expect.stringContaining("went on both here and on") });
    const other = await work(desk, `${BATON} resume ${id}`, /Part apart.*Done/s, "Part four", async (pane) => {
      await pane.sees("→ Carry on this machine's work");
      await pane.press("Down", "Enter");
      await pane.sees("→ Hand off to a new session");
      await pane.press("Enter");
    });
    expect(other).toMatch(/Part one.*Part two.*Part apart.*Part four/s);
    expect(readFileSync(path)).toEqual(before);
  });

  it.concurrent.for([
    ["claude-code", "claude", "Claude Code v", "claude --resume"],
    ["codex", "codex", "Ask Codex", "codex resume --all"],
  ])("%s shows an old session in its picker after a restore", async ([agent, program, ready, picker], { trip }) => {
    const { desk, laptop, archive, leave } = trip;
    await work(desk, program, ready, "Where is the walrus");
    const { path } = await onlySession(desk);
    utimesSync(path, LONG_AGO, LONG_AGO);
    await leave(desk);
    await laptop.prompt(agent, "Something else");
    const restored = await laptop.baton("restore", "--all", "--from", archive, "--json");
    const [{ files }] = JSON.parse(restored.stdout);
    expect(readFileSync(files[0].path)).toEqual(readFileSync(path));
    await inTerminal(laptop, picker, { rows: 30 }, (pane) => pane.sees(/walrus|Done\./));
  });
});

it.concurrent("Gemini CLI goes there and back, and does not delete an old session that was just restored", async ({
  trip,
}) => {
  const { desk, laptop, archive, leave } = trip;
  await desk.prompt("gemini", "Part one");
  const { id, path } = await onlySession(desk);
  const old = readFileSync(path, "utf8").replaceAll(/"\d{4}-\d\d-\d\dT[\d:.]+Z"/g, JSON.stringify(LONG_AGO));
  writeFileSync(path, old);
  await leave(desk);
  const [{ files }] = JSON.parse((await laptop.baton("restore", id, "--from", archive, "--json")).stdout);
  // Its twin shows that the clean-up has run.
  const twin = files[0].path.replace(id.slice(0, 8), "00000000");
  writeFileSync(twin, old.replaceAll(id.slice(0, 8), "00000000"));
  await laptop.prompt("gemini", "Something else");
  expect([twin, files[0].path].map(existsSync)).toEqual([false, true]);
  await laptop.prompt("gemini", "Part two", id);
  await leave(laptop);
  expect(await desk.baton("restore", id)).toMatchObject({ status: 0, stdout: `Updated ${path}\n` });
  expect(JSON.stringify((await desk.prompt("gemini", "Part three", id)).body)).toMatch(
    /Part one.*Part two.*Part three/s,
  );
});

it.concurrent.for(["opencode", "opencode2"])(
  "%s is brought up to date as far as it allows",
  async (agent, { trip }) => {
    const { desk, laptop, archive } = trip;
    for (const machine of [desk, laptop]) machine.choose(agent);
    await desk.prompt(agent, "Part one");
    const { id } = await onlySession(desk);
    const send = async () => {
      await desk.baton("backup", "--to", archive, "--no-encrypt");
      return laptop.baton("restore", id, "--from", archive);
    };
    await send();
    await desk.prompt(agent, "Part two", id);
    const second = await send();
    if (agent === "opencode2") {
      expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining(`opencode session delete ${id}`) });
      expect(await laptop.run(["opencode", "session", "delete", id, "--standalone"])).toMatchObject({ status: 0 });
    }
    expect(agent === "opencode2" ? await send() : second).toMatchObject({ status: 0, stderr: "" });
    expect(await send()).toMatchObject({ status: 0, stdout: expect.stringContaining("Already there") });
    const command = agent === "opencode" ? ["export", id, "--pure"] : ["session", "export", id, "--standalone"];
    expect((await laptop.run(["opencode", ...command])).stdout).toMatch(/Part one.*Part two/s);
  },
);
