import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, POSTGRES_PASSWORD, startPostgres } from "@baton/test-support";
import { expect, it, onTestFinished } from "vitest";
import { agentsSandbox } from "./support/agents.ts";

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

it("schedules a command that backs up the same stores, and undoes it", async () => {
  const { run, session, home, write } = agentsSandbox();
  const root = join(home, "my claude");
  session("claude-code", "aaaa1111", "Hello", { root });
  const table = write(join(home, "table"), "");
  write(join(home, "bin/.keep"), "");
  const standIn = `#!/bin/sh\nif [ "$1" = - ]; then /bin/cat >${table}; else /bin/cat ${table}; fi\n`;
  writeFileSync(join(home, "bin/crontab"), standIn, { mode: 0o755 });
  const env = { PATH: join(home, "bin"), CLAUDE_CONFIG_DIR: root, ANTHROPIC_API_KEY: "made-up" };

  const { stdout } = await run(["backup", "--schedule", "--to", "../kept"], { env });
  const line = readFileSync(table, "utf8");
  expect(stdout).toContain(line);
  expect(line).not.toContain("made-up");
  // The words after the shell's script are ignored.
  await run([], { launcher: ["/bin/sh", "-c", line.split(" ").slice(5).join(" ")] });
  expect(readFileSync(join(home, ".xcsh/agent/baton/backup.log"), "utf8")).toMatch(/^Backed up 1 session .*\/kept\n$/);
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
    const runs = [await desk.run(["backup", "--to", url]), await desk.run(["backup", "--to", url, "--json"])];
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
