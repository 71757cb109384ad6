import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeWith, jsonl, scratchDir, user } from "@baton/test-support";
import { expect, it, vi } from "vitest";
import { agentsSandbox } from "./support/agents.ts";
import { program } from "./support/programs.ts";
import { terminal } from "./support/terminal.ts";

const read = (path) => readFileSync(path, "utf8");

function cloneAt(folder) {
  mkdirSync(folder, { recursive: true });
  execFileSync("sh", ["-c", "git init -q && git remote add origin https://example.com/demo/zoo.git"], { cwd: folder });
  return folder;
}

/** A session on the desk, backed up. Each machine's clone is out of sight while the other is used. */
async function twoMachines(source) {
  const archive = scratchDir();
  const [desk, laptop] = [agentsSandbox(), agentsSandbox()];
  for (const box of [desk, laptop]) {
    cloneAt(box.cwd);
    Object.assign(box.env, { BATON_ARCHIVE_PASSWORD: "walrus in the attic" });
  }
  const path = desk.session(source, "ab12cd34", "Part one");
  const leave = async (box) => {
    expect(await box.run(["backup", "--to", archive, "--no-encrypt"])).toMatchObject({ status: 0 });
    renameSync(box.cwd, `${box.cwd}.away`);
    if (box === laptop) renameSync(`${desk.cwd}.away`, desk.cwd);
  };
  await leave(desk);
  return { archive, desk, laptop, path, leave };
}

it("carries one of Baton's own sessions there and back, and forks for work that went on apart", async () => {
  const { archive, desk, laptop, path, leave } = await twoMachines("baton");
  const there = await laptop.run(["resume", "ab12", "--from", archive], { input: ["!echo Part two in $PWD"] });
  expect(there).toMatchObject({ status: 0, stdout: expect.stringContaining(`Part two in ${laptop.cwd}`) });
  await leave(laptop);
  const back = await desk.run(["resume", "ab12"], { input: ["!echo Part three", "/dump"] });
  expect(back.stderr).toContain(`Updated ${path}`);
  expect(back.stdout).toMatch(/Part one.*Part two.*Part three/s);
  expect(desk.sessions()).toEqual([path]);

  renameSync(`${laptop.cwd}.away`, laptop.cwd);
  await laptop.run(["resume", "ab12"], { input: ["!echo Apart"] });
  await laptop.run(["backup", "--to", archive, "--no-encrypt"]);
  const before = read(path);
  const told = await desk.run(["resume", "ab12"], { input: ["/dump"] });
  expect(told).toMatchObject({ status: 0, stdout: expect.stringContaining("Part three") });
  const [, ref] = /went on both here and on .*baton resume (archive:\S+)/s.exec(told.stderr);
  const other = await desk.run(["resume", ref], { input: ["!echo Forked", "/dump"] });
  expect(other.stdout).toMatch(/Part two.*Apart.*Forked/s);
  expect([read(path), desk.sessions().length]).toEqual([before, 2]);
});

it("goes on here with another clone's session, where --resume asks", async () => {
  const box = agentsSandbox();
  cloneAt(box.cwd);
  box.session("pi", "ab12", "One", { cwd: cloneAt(join(box.home, "second")) });
  box.session("pi", "cd34", "Two", { cwd: box.tmp });
  const runs = await Promise.all(
    [
      ["--resume", "ab12"],
      ["resume", "cd34", "--in", "baton"],
    ].map((args) => box.run(args)),
  );
  for (const run of runs) expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("another project") });
  const here = await box.run(["resume", "ab12", "--in", "baton"], { input: ["!pwd"] });
  expect(here).toMatchObject({ status: 0, stdout: expect.stringContaining(box.cwd) });
});

it.skipIf(process.platform === "win32")("leaves no temporary file when a restore is killed", async () => {
  const box = agentsSandbox();
  const path = box.session("claude-code", "ab12", "One");
  await box.run(["backup"]);
  rmSync(path);
  const dieAtSync = box.write(
    join(box.home, "die.cjs"),
    'require("node:fs").fsync = () => process.kill(process.pid, "SIGKILL"); require("node:module").syncBuiltinESMExports();',
  );
  const killed = await box.run(["restore", "ab12"], { launcher: [process.execPath, "--require", dieAtSync] });
  expect(killed.status).toBeNull();
  await vi.waitFor(() => expect(readdirSync(dirname(path))).toEqual([]), 10_000);
});

describeWith("tmux", "in a terminal", () => {
  it("carries a pi session there and back, and asks which work to go on with if both went on", async () => {
    const { archive, desk, laptop, path, leave } = await twoMachines("pi");
    const prompt = (id, text, day) =>
      jsonl([
        {
          ...user(text),
          id,
          parentId: JSON.parse(read(path).trim().split("\n").at(-1)).id,
          timestamp: `2026-03-0${day}T09:00:00.000Z`,
        },
      ]);
    const work = (box, line) => ({
      env: program(box, "pi", `cat ${box.write(join(box.home, "line"), line)} >> "$2"; echo "STARTED in $PWD"; exit 3`),
    });
    const there = await terminal(
      laptop,
      ["resume", "ab12", "--from", archive],
      work(laptop, prompt("e0000002", "Part two", 2)),
    );
    expect(await there.exits(3)).toContain(`STARTED in ${laptop.cwd}`);
    const [{ path: restored }] = await laptop.rows("list");
    expect(dirname(restored)).toBe(join(laptop.home, ".pi/agent/sessions", `-${laptop.cwd.replaceAll("/", "-")}--`));
    await leave(laptop);

    const back = await terminal(desk, [], { env: program(desk, "pi") });
    await back.sees("Part one");
    await back.type("Part");
    await back.press("Enter");
    expect(await back.exits(3)).toContain("STARTED --session ab12cd34");
    expect(read(path)).toBe(read(restored));

    appendFileSync(restored, prompt("e0000004", "Later", 4));
    appendFileSync(path, prompt("e0000003", "Earlier", 3));
    await laptop.run(["backup", "--to", archive, "--no-encrypt"], { cwd: laptop.home });
    const asked = await terminal(desk, ["resume", "ab12"], { env: program(desk, "pi") });
    await asked.sees("→ Carry on this machine's work");
    await asked.press("Down", "Enter");
    await asked.sees("→ Hand off to a new session of pi");
    await asked.press("Enter");
    await asked.exits(3);
    expect((await desk.rows("--search", "Later")).length).toBe(2);
    expect(read(path)).toMatch(/Earlier[^\n]*\n$/);
  });
});
