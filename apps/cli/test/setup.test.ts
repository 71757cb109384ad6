import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { agentsSandbox } from "./support/agents.ts";
import { batonBin } from "./support/sandbox.ts";

/** Runs a hook as Claude Code does. */
function hook({ home, env }, name, input = {}) {
  const [{ hooks }] = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8")).hooks[name];
  const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", hooks[0].command], {
    env,
    input: JSON.stringify(input),
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}
const SILENT = { status: 0, stdout: "", stderr: "" };

it("shows each file, and changes none unasked", async () => {
  const box = agentsSandbox();
  box.session("claude-code", "aaaa1111", "Hello");
  const [dry, unasked] = await Promise.all([box.run(["setup", "--dry-run"]), box.run(["setup"])]);
  expect(dry.stdout).toMatch(/Create ~\/.claude\/settings.json\n {2}\+ permissions.*Claude Code would get:/s);
  expect(unasked).toMatchObject({ status: 1, stderr: expect.stringContaining("add --yes") });
  expect([".claude/settings.json", ".xcsh"].filter((name) => existsSync(join(box.home, name)))).toEqual([]);
});

it("backs up and briefs through its hooks, which stay silent whatever breaks, and doctor says what", async () => {
  const box = agentsSandbox();
  const agentDir = join(box.home, "it's mine");
  const run = (...args) => box.run([...args, "--agent-dir", agentDir]);
  const path = box.session("claude-code", "aaaa1111", "Never touch the kumquat folder");
  const old = new Date(Date.now() - 28 * 86_400_000);
  utimesSync(path, old, old);
  expect(await run("doctor")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/✗ Claude Code: 1 of 1 session not backed up.*deletes/),
  });

  await run("setup", "claude-code", "--yes");
  expect(hook(box, "Stop")).toEqual(SILENT);
  const brief = JSON.parse(hook(box, "SessionStart", { transcript_path: path }).stdout);
  expect(brief.hookSpecificOutput.additionalContext).toContain("Never touch the kumquat folder");
  await vi.waitFor(() => readFileSync(join(agentDir, "baton/runs/turn")), { timeout: 30_000 });
  const well = await run("doctor");
  expect(well).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Claude Code: all backed up.*Claude Code: set up/s),
  });
  expect(well.stdout).not.toMatch(new RegExp(`kumquat|${box.home}`));

  writeFileSync(join(agentDir, "baton/catalog/index.db"), "junk".repeat(4096));
  writeFileSync(join(agentDir, "baton/settings.json"), JSON.stringify({ archives: [join(box.home, "usb")] }));
  await run("list");
  expect(hook(box, "SessionStart", { transcript_path: `${path}x` })).toEqual(SILENT);
  const ill = await run("doctor");
  expect(ill.status).toBe(1);
  for (const line of [
    /✗ Cannot read .*usb/,
    /✗ .*index.db was damaged/,
    /✗ The brief after a compaction failed.*File not found/,
  ])
    expect(ill.stdout).toMatch(line);

  const launcher = join(agentDir, "baton/from-agents.sh");
  writeFileSync(
    launcher,
    readFileSync(launcher, "utf8").replaceAll(batonBin, "/gone/baton.js").replace("'baton'", "'gone'"),
  );
  expect(hook(box, "SessionStart", { transcript_path: path })).toEqual(SILENT);
  expect((await run("doctor")).stdout).toMatch(/✗ .*from-agents.sh does not start Baton: gone is gone/);
  rmSync(agentDir, { recursive: true });
  expect([hook(box, "Stop"), hook(box, "SessionStart")]).toEqual([SILENT, SILENT]);
});
