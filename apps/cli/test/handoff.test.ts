import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assistant, chain, describeWith, jsonl, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { program } from "./support/programs.ts";
import { sandbox } from "./support/sandbox.ts";
import { terminal } from "./support/terminal.ts";

const ID = "aaaa1111aaaa1111";
const TALK = [user("first goal"), assistant("first answer")];
const more = (parentId, prompt) =>
  jsonl(chain([{ ...user(prompt), id: "more", parentId, timestamp: new Date().toISOString() }]));
const filesIn = (box, folder) => readdirSync(box.home, { recursive: true }).filter((name) => name.startsWith(folder));
const pathOf = (box, id) =>
  join(
    box.home,
    filesIn(box, "").find((name) => name.endsWith(`${id}.jsonl`)),
  );
const handOff = async (box, ...args) => {
  const { stdout, stderr } = await box.run(["handoff", ...args, "--json"]);
  const result = JSON.parse(stdout);
  return { ...result, stderr, text: readFileSync(pathOf(box, result.id), "utf8") };
};

it("hands off the latest session, and each time its newest state", async () => {
  const box = sandbox();
  const source = box.store(ID, TALK);
  const before = readFileSync(source, "utf8");
  const first = await handOff(box, "--to", "codex");
  expect(first).toMatchObject({
    source: "codex",
    cwd: box.cwd,
    command: `codex resume ${first.id}`,
    omitted: { turns: 0 },
  });
  expect([first.text.includes(`baton show ${ID}\\n`), readFileSync(source, "utf8")]).toEqual([true, before]);

  // The unused copy is newer than this entry says that it is.
  appendFileSync(source, jsonl(chain([{ ...user("grew at home"), id: "e3", parentId: "e2" }])));
  const second = await handOff(box, "--to", "pi");
  expect(second.text).toContain("grew at home");

  appendFileSync(pathOf(box, second.id), more(JSON.parse(second.text.trim().split("\n").at(-1)).id, "grew in pi"));
  expect((await handOff(box, "--to", "claude-code")).text).toMatch(/first goal.*grew at home.*grew in pi/s);
  expect((await handOff(box, ID, "--to", "claude-code")).stderr).toContain(`name ${second.id}`);
});

it("prints a command that starts in the session's folder, also for a program that is missing", async () => {
  const box = sandbox();
  const cwd = join(box.home, "it's here");
  box.write(join(cwd, "file"), "");
  const filler = Array.from({ length: 30 }, () => [user("ask ".repeat(100)), assistant("ok")]).flat();
  box.store(ID, filler, { cwd });
  const { status, stdout, stderr } = await box.run(["handoff", ID, "--to", "omp", "--max-tokens", "1000"], {
    env: { PATH: "" },
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^cd '.*it'\\''s here' && omp --resume [\w-]+\n$/)]);
  expect(stderr).toMatch(/with \d+ turns left out.*omp is not on PATH/s);
});

it("refuses by cause, and writes nothing", async () => {
  const box = sandbox();
  const runs = await Promise.all([["--to", "pi"], ["--to", "vim"], []].map((args) => box.run(["handoff", ...args])));
  expect(runs.map(({ status, stderr }) => [status, stderr])).toEqual([
    [1, expect.stringContaining("No session found in this project")],
    [1, expect.stringContaining("claude-code, codex")],
    [1, expect.stringContaining("Name the agent")],
  ]);
  expect(filesIn(box, ".pi")).toEqual([]);
});

it("leaves nothing in the target's store when a write fails half way", async () => {
  const box = sandbox();
  const launcher = ["sh", "-c", 'ulimit -f 32; exec "$@"', "sh", process.execPath];
  const source = box.store(ID, [user("long ".repeat(20_000))]);
  const { status, stderr } = await box.run(["handoff", source, "--to", "codex"], { launcher });
  expect([status, stderr, filesIn(box, ".codex")]).toEqual([
    1,
    expect.stringMatching(/^Cannot write .*size limit/),
    [],
  ]);
});

it("imports into opencode by its program, undoes an import that Ctrl+C stops, and without it leaves a file", async () => {
  const box = sandbox();
  box.store(ID, TALK);
  const env = program(
    box,
    "opencode",
    `echo "$1 $2" >> "$HOME/calls"; [ "$1" != import ] || { kill -INT $PPID; sleep 0.2; }`,
  );
  const stopped = await box.run(["handoff", "--to", "opencode"], { env });
  expect([stopped.status, stopped.stderr]).toEqual([130, "Hand-off cancelled\n"]);
  expect(readFileSync(join(box.home, "calls"), "utf8")).toMatch(/import .*\nsession delete\n$/);
  expect(filesIn(box, ".xcsh/agent/baton/handoffs/")).toEqual([]);

  const { stdout } = await box.run(["handoff", "--to", "opencode"], { env: { PATH: box.tmp } });
  const [, file] = /^opencode import (\S+) && opencode --session ses_\w+\n$/.exec(stdout);
  expect(readFileSync(file, "utf8")).toContain("first goal");
});

describeWith("tmux", "in a terminal", () => {
  it("/handoff offers to run the agent, which then has the terminal", async () => {
    const box = sandbox();
    box.store(ID, TALK);
    const pane = await terminal(box, ["resume", ID], { env: program(box, "codex") });
    await pane.ready();
    await pane.enter("/handoff codex");
    await pane.sees(/codex resume [\w-]+[\s\S]*Run codex now/);
    await pane.enter("y");
    expect(await pane.exits(3)).toMatch(/STARTED resume [\w-]+ in /);
  });

  it("Ctrl+T in the picker hands off the selected session", async () => {
    const box = sandbox();
    box.store(ID, TALK);
    const pane = await terminal(box, ["resume"], { env: program(box, "claude") });
    await pane.sees(/first goal[\s\S]*Ctrl\+T hand off/);
    await pane.press("C-t");
    await pane.sees("Hand off to:");
    await pane.enter("claude");
    await pane.sees("Run claude now?");
    await pane.enter("n");
    const [, id] = /claude --resume ([\w-]+)/.exec(await pane.exits());
    expect(readFileSync(pathOf(box, id), "utf8")).toContain("first answer");
  });
});
