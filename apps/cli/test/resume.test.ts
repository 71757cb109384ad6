import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describeWith, jsonl, sessionText, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { agentsSandbox, claudeLines } from "./support/agents.ts";
import { program } from "./support/programs.ts";
import { terminal } from "./support/terminal.ts";

const NO_AGENTS = { PATH: "/usr/bin:/bin" };

it("--json gives each agent's command, in the session's folder or for a new one, and runs nothing", async () => {
  const box = agentsSandbox();
  const [other, gone] = [join(box.home, "it's here"), join(box.home, "gone")];
  mkdirSync(other);
  const env = program(box, "claude", `touch ${box.home}/ran`);
  box.session("claude-code", "c1", "one");
  box.session("codex", "x1", "two", { cwd: other });
  box.session("codex", "x2", "three", { cwd: gone });
  box.session("pi", "p1", "four");
  const moved = box.session("omp", "o1", "five", { cwd: gone });
  box.session("omp", "o2", "six", { root: join(box.home, ".omp/profiles/work/agent") });
  box.store("b1", [user("seven")]);
  const plan = async (...args) => JSON.parse((await box.run(["resume", ...args, "--json"], { env })).stdout);

  expect(await plan("c1")).toEqual({ id: "c1", source: "claude-code", cwd: box.cwd, command: "claude --resume c1" });
  const commands = [];
  for (const args of [["x1"], ["x2"], ["p1"], ["o1"], ["o2"], ["b1"], ["c1", "--thinking", "low"]])
    commands.push((await plan(...args)).command);
  expect(commands).toEqual([
    `cd '${box.home}/it'\\''s here' && codex resume x1`,
    `codex resume x2 --cd ${box.cwd}`,
    "pi --session p1",
    `omp --resume ${moved}`,
    "omp --resume o2 --profile work",
    "baton resume b1 --in baton",
    "baton resume c1 --in baton",
  ]);
  expect(existsSync(join(box.home, "ran"))).toBe(false);
});

it.each(["--dangerously-skip-permissions", "x; touch pwned", "$(id)"])("gives no agent the id %s", async (id) => {
  const box = agentsSandbox();
  const path = box.write(
    join(box.home, ".pi/agent/sessions/p/a.jsonl"),
    sessionText([user("Odd")], { id, cwd: box.cwd }),
  );
  expect(await box.rows("resume", "last")).toMatchObject({ id, command: `baton handoff ${path} --to pi` });
});

it("goes where the newest work is", async () => {
  const box = agentsSandbox();
  const path = box.session("claude-code", "c1", "one");
  const source = async () => (await box.rows("resume", "c1")).source;
  await box.run(["resume", "c1"], { input: ["/thinking low"] });
  expect(await source()).toBe("claude-code");
  await box.run(["resume", "c1"], { input: ["!true"] });
  expect(await source()).toBe("baton");

  const later = JSON.parse(claudeLines("c1", box.cwd, [["user", "more"]], 4));
  appendFileSync(path, jsonl([{ ...later, timestamp: new Date(Date.now() + 60_000).toISOString() }]));
  const { stdout, stderr } = await box.run(["resume", "c1", "--json"]);
  expect(JSON.parse(stdout).command).toBe("claude --resume c1");
  expect(stderr).toContain("grown both in claude-code and in Baton");
});

describeWith("tmux", "resume in a terminal", () => {
  const stocked = (options?) => {
    const box = agentsSandbox();
    return { ...box, path: box.session("claude-code", "ab12cd34", "Fix the login", options?.(box)) };
  };

  it("gives the agent the terminal in the session's folder, and ends as it does", async () => {
    const box = stocked(({ home }) => ({ cwd: home }));
    const env = program(box, "claude", 'echo "STARTED $* in $(pwd)"; [ -t 1 ] && read line; echo "READ $line"; exit 7');
    const pane = await terminal(box, ["resume", "ab12"], { env });
    await pane.sees(`STARTED --resume ab12cd34 in ${box.home}\n`);
    await pane.enter("hello");
    expect(await pane.exits(7)).toContain("READ hello");
  });

  it.each(["INT", "TERM", "HUP"])("passes SIG%s on, and waits for the agent", async (name) => {
    const box = stocked();
    const env = program(box, "claude", `trap 'sleep 0.3; exit 9' ${name}; echo READY; while :; do sleep 0.1; done`);
    const pane = await terminal(box, ["resume", "ab12"], { env });
    await pane.sees("READY");
    process.kill(pane.pid(), `SIG${name}`);
    await pane.exits(9);
  });

  it("lets Ctrl+C reach the agent once, and reports a signal that kills it", async () => {
    const box = stocked();
    const counter = `let n = 0; process.on("SIGINT", () => n++ || setTimeout(() => {
      console.log("INTERRUPTS", n); process.kill(process.pid, "SIGKILL") }, 1000));
      console.log("READY"); setInterval(() => {}, 1000)`;
    const pane = await terminal(box, ["resume", "ab12"], {
      env: program(box, "claude", `exec ${process.execPath} -e '${counter}'`),
    });
    await pane.sees("READY");
    await pane.press("C-c");
    expect(await pane.exits(137)).toContain("INTERRUPTS 1\n");
  });

  it.each([[["resume", "ab12", "--in", "baton"]], [["resume", "ab12", "--tools", "read"]], [["--resume", "ab12"]]])(
    "%j opens it in Baton",
    async (args) => {
      const box = stocked();
      const pane = await terminal(box, args, { env: program(box, "claude") });
      expect(await pane.ready()).toContain("Fixed.");
    },
  );

  it("offers a hand-off, or Baton, if the agent is not installed", async () => {
    const box = stocked();
    const pane = await terminal(box, ["resume", "ab12"], { env: program(box, "codex") });
    await pane.sees(/Claude Code is not installed.*→ Hand off to another agent\n {2}Open it in Baton/s);
    await pane.press("Enter");
    await pane.sees("Hand off to:");
    await pane.enter("codex");
    await pane.sees("Run codex now?");
    await pane.enter("y");
    expect(await pane.exits(3)).toContain("STARTED resume ");

    const own = await terminal(box, ["resume", "ab12"], { env: NO_AGENTS });
    await own.sees("Open it in Baton");
    await own.press("Down", "Enter");
    expect(await own.ready()).toContain("Fixed.");
  });

  it("restores a session that only an archive has", async () => {
    const box = stocked();
    const before = readFileSync(box.path);
    await box.run(["backup"]);
    rmSync(box.path);
    const pane = await terminal(box, ["resume", "ab12"], { env: program(box, "claude") });
    expect(await pane.exits(3)).toContain("STARTED --resume ab12cd34");
    expect(readFileSync(box.path)).toEqual(before);
  });
});
