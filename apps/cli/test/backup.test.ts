import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describeWith, POSTGRES_PASSWORD, startPostgres } from "@baton/test-support";
import { expect, it, onTestFinished } from "vitest";
import { agentsSandbox } from "./support/agents.ts";
import { terminal } from "./support/terminal.ts";

const PASSPHRASE = { BATON_ARCHIVE_PASSWORD: "made-up passphrase" };

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

it("backs up, deletes, lists from the archive, restores, and names what is damaged", async () => {
  const { run, session, rows, agentDir } = agentsSandbox();
  const claude = session("claude-code", "aaaa1111", "Fix the walrus");
  session("baton", "bbbb2222", "Own work");
  const archive = join(agentDir, "baton/archive");
  expect((await run(["backup"])).stdout).toMatch(new RegExp(`^Backed up 2 sessions \\(\\d+ KB\\) to ${archive}\n$`));
  expect((await run(["delete", "bbbb"])).stdout).toContain("To undo: baton restore bbbb2222");
  const original = readFileSync(claude);
  rmSync(claude);
  expect((await rows("list")).map(({ source, archived }) => [source, typeof archived]).sort()).toEqual([
    ["baton", "string"],
    ["claude-code", "string"],
  ]);
  expect(await run(["restore", "aaaa"])).toEqual({ status: 0, stdout: `Restored ${claude}\n`, stderr: "" });
  expect(readFileSync(claude)).toEqual(original);

  writeFileSync(claude, "{}\n");
  expect(await run(["restore", "--all"])).toMatchObject({
    status: 1,
    stdout: "Restored 1 session; 1 not restored in full\n",
    stderr: expect.stringContaining(`${claude} differs from its backup`),
  });
  for (const piece of filesUnder(join(archive, "pieces"))) writeFileSync(piece, "garbled");
  expect(await run(["backup", "--verify"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("aaaa1111  claude-code  Fix the walrus"),
    stderr: expect.stringContaining("2 of 2 sessions cannot be read back"),
  });
});

it("encrypts a new archive or writes nothing, and asks each machine only once", async () => {
  const [desk, laptop] = [agentsSandbox(), agentsSandbox()];
  const archive = join(desk.home, "synced");
  desk.session("claude-code", "aaaa1111", "Fix the walrus");
  desk.session("codex", "cccc3333", "Stays here");
  const backup = ["backup", "aaaa", "--to", archive];
  expect(await desk.run(backup)).toMatchObject({ status: 1, stderr: expect.stringContaining("--no-encrypt") });
  expect(existsSync(archive)).toBe(false);
  expect(await desk.run(backup, { env: PASSPHRASE })).toMatchObject({
    stdout: expect.stringContaining("Backed up 1 session"),
    stderr: expect.stringContaining("A lost passphrase cannot be recovered"),
  });
  expect(await desk.run(backup)).toMatchObject({ status: 0, stderr: "" });

  laptop.write(join(laptop.agentDir, "baton/settings.json"), JSON.stringify({ archives: [archive] }));
  expect(await laptop.run(["list", "--all"])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/its key is not on this machine\n.*baton backup --verify --to/),
  });
  const forget = ["delete", "aaaa", "--forget", "--yes", "--from", archive];
  expect(await laptop.run(forget, { env: { BATON_ARCHIVE_PASSWORD: "wrong" } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Wrong passphrase"),
  });
  expect((await laptop.run(["backup", "--verify", "--to", archive], { env: PASSPHRASE })).status).toBe(0);
  expect((await laptop.run(["dump", "aaaa"])).stdout).toContain("Fix the walrus");
});

describeWith("tmux", "in a terminal", () => {
  it("asks twice for a new passphrase and once on another machine, and never shows it", async () => {
    const [desk, laptop] = [agentsSandbox(), agentsSandbox()];
    const archive = join(desk.home, "synced");
    desk.session("claude-code", "aaaa1111", "Fix the walrus");
    const pane = await terminal(desk, ["backup", "--to", archive]);
    for (const [again, status] of [
      ["narwhal-8", 1],
      ["narwhal-7", 0],
    ]) {
      await pane.sees(/New passphrase:\s*$/);
      await pane.enter("narwhal-7");
      await pane.sees("Once more:");
      await pane.enter(again);
      await pane.exits(status);
      expect(existsSync(archive)).toBe(status === 0);
      if (status) await pane.runAgain([]);
    }
    const other = await terminal(laptop, ["restore", "--all", "--from", archive]);
    await other.sees("Passphrase for");
    await other.enter("narwhal-7");
    expect(await other.exits()).toContain("Restored 1 session");
    expect(pane.raw() + other.raw()).not.toContain("narwhal");
  });
});

it("schedules a command that backs up the same stores, also after an upgrade of Node, and undoes it", async () => {
  const { run, session, home, write } = agentsSandbox();
  const root = join(home, "my claude");
  session("claude-code", "aaaa1111", "Hello", { root });
  const table = write(join(home, "table"), "");
  write(join(home, "bin/.keep"), "");
  const standIn = `#!/bin/sh\nif [ "$1" = - ]; then /bin/cat >${table}; else /bin/cat ${table}; fi\n`;
  writeFileSync(join(home, "bin/crontab"), standIn, { mode: 0o755 });
  const env = { PATH: join(home, "bin"), CLAUDE_CONFIG_DIR: root, ANTHROPIC_API_KEY: "made-up", ...PASSPHRASE };
  // A link would not do, since Node resolves it.
  const release = (version) => join(home, "it's nvm", version);
  mkdirSync(release("v20.19.0"), { recursive: true });
  const launcher = [join(release("v20.19.0"), "node")];
  copyFileSync(process.execPath, launcher[0], constants.COPYFILE_FICLONE);

  const { stdout } = await run(["backup", "--schedule", "--to", "../kept"], { env, launcher });
  const line = readFileSync(table, "utf8");
  expect(stdout).toContain(line);
  expect(line).not.toContain("made-up");
  // The words after the shell's script are ignored.
  const daily = async () => {
    await run([], { launcher: ["/bin/sh", "-c", line.split(" ").slice(5).join(" ")], env: { PATH: "" } });
    return readFileSync(join(home, ".xcsh/agent/baton/backup.log"), "utf8");
  };
  renameSync(release("v20.19.0"), release("v22.1.0"));
  write(join(release("v8.0.0"), "node"), "");
  expect(await daily()).toMatch(/^Backed up 1 session .*\/kept\n$/);
  for (const gone of ["kept", ".xcsh/agent/baton/settings.json"]) rmSync(join(home, gone), { recursive: true });
  expect(await daily()).toContain("There is no archive");
  expect(existsSync(join(home, "kept"))).toBe(false);
  expect((await run(["doctor"], { env })).stdout).toMatch(/✗ The daily run failed on .*There is no archive/);
  expect((await run(["backup", "--unschedule"], { env })).stdout).toBe("Removed the daily backup from crontab\n");
  expect(readFileSync(table, "utf8")).toBe("");
});

describeWith("initdb", "a database", () => {
  it("is shared by two machines, warns once, and leaves its password nowhere", { timeout: 180_000 }, async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const url = await server.newDatabase();
    const [desk, laptop] = [agentsSandbox(), agentsSandbox()];
    const original = desk.session("claude-code", "aaaa1111", "From the desk");
    const runs = [
      await desk.run(["backup", "--to", url, "--no-encrypt"]),
      await desk.run(["backup", "--to", url, "--json"]),
    ];
    expect(runs.map(({ stderr }) => stderr)).toEqual([expect.stringContaining("unmasked transcripts"), ""]);

    runs.push(await laptop.run(["backup", "--to", url]));
    const env = { PGPASSWORD: POSTGRES_PASSWORD };
    expect((await laptop.run(["dump", "aaaa"], { env })).stdout).toContain("From the desk");
    // Without the password it still lists, from what the backup saw.
    const listed = await laptop.run(["list", "--all", "--json"]);
    expect(JSON.parse(listed.stdout)).toMatchObject([{ id: "aaaa1111", source: "claude-code" }]);
    expect([listed.status, listed.stderr]).toEqual([
      0,
      expect.stringMatching(/Cannot read postgres:\S+ it needs a password/),
    ]);
    runs.push(await laptop.run(["restore", "--all", "--from", url]));
    expect(existsSync(original.replace(desk.home, laptop.home))).toBe(true);

    const stored = [desk, laptop].flatMap(({ home }) => filesUnder(home)).map((path) => readFileSync(path, "utf8"));
    expect(JSON.stringify([runs, stored])).not.toContain(POSTGRES_PASSWORD);
  });
});
