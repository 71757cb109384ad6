import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { startPostgres } from "../../../../packages/test-support/src/postgres.ts";
import { medianRun } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { bytesOf, MB } from "../workload/files.ts";
import type { History } from "../workload/history.ts";

/** The share of the sessions that each backup finds. The newest tenth of those are half written. */
const STAGES = [0.6, 0.8, 1];
const FORK_EVERY = 20;

const inMegabytes = (bytes: number): string => `${(bytes / MB).toFixed(1)} MB`;

/** An empty folder to be a machine's HOME, and Baton on that machine. */
function machine(programs: Programs, name: string) {
  const home = join(programs.dir, "backup", name);
  rmSync(home, { recursive: true, force: true });
  mkdirSync(home, { recursive: true });
  return {
    home,
    baton: (args: string[], env: Record<string, string> = {}) =>
      programs.run([programs.baton, ...args, "--json"], { HOME: home, BATON_ARCHIVE_PASSWORD: "made-up", ...env }),
    write(name: string, bytes: Uint8Array): string {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), bytes);
      return join(home, name);
    },
  };
}

function filesUnder(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => statSync(join(folder, name)).isFile());
}

const bytesUnder = (folder: string): number =>
  filesUnder(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

/** Three backups of a growing history into an encrypted folder, beside restic's; then one with nothing new, and the way back. */
export async function* folderBackupLines(programs: Programs, runs: number, history: History): AsyncGenerator<Line> {
  const { home, baton, write } = machine(programs, "growing");
  const [archive, repository] = [join(home, "archive"), join(home, "restic")];
  const env = { PATH: process.env.PATH, RESTIC_PASSWORD: "made-up", RESTIC_REPOSITORY: repository };
  const restic = (...args: string[]): number => {
    const start = performance.now();
    execFileSync("restic", ["--quiet", "--no-cache", ...args], { env, cwd: home });
    return (performance.now() - start) / 1000;
  };
  restic("init", "--repository-version", "2");

  const written = new Map<string, number>();
  const oldestFirst = history.sessions.toReversed();
  for (const [stage, share] of STAGES.entries()) {
    const present = oldestFirst.slice(0, Math.round(oldestFirst.length * share));
    for (const [at, { path, id, bytes: size }] of present.entries()) {
      const name = relative(history.home, path);
      if (written.get(name) === size) continue;
      const bytes = readFileSync(path);
      const isHalf = share < 1 && at >= present.length * 0.9;
      const end = isHalf ? bytes.indexOf("\n", size >> 1) + 1 : size;
      write(name, bytes.subarray(0, end));
      written.set(name, end);
      if (isHalf || at % FORK_EVERY !== 0) continue;
      // As Claude Code forks: the same lines, each with the new session's id.
      const forkId = `f0f0${id.slice(4)}`;
      write(name.replace(id, forkId), Buffer.from(bytes.toString().replaceAll(id, forkId)));
    }
    const stores = [".claude", ".codex"];
    const total = stores.reduce((sum, store) => sum + bytesUnder(join(home, store)), 0);
    const run = await baton(["backup", "--to", archive]);
    const rival = restic("backup", ...stores);
    const work = `Backup ${stage + 1}, of ${inMegabytes(total)}`;
    const beside = `restic ${rival.toFixed(2)} s`;
    yield stage === 0
      ? line(work, cell(run), beside, "within 2 times", run.seconds <= rival * 2)
      : line(work, cell(run), beside);
  }
  const [ours, theirs] = [bytesUnder(archive), bytesUnder(repository)];
  yield line("Size after the three", inMegabytes(ours), `restic ${inMegabytes(theirs)}`, "no larger", ours <= theirs);

  const idle = await medianRun(runs, async () => {
    const run = await baton(["backup", "--to", archive]);
    assert.equal(JSON.parse(run.stdout).stored, 0);
    return run;
  });
  yield line(
    "Backup with nothing new",
    cell(idle),
    `restic ${restic("backup", ".claude", ".codex").toFixed(2)} s`,
    "under 1 s",
    idle.seconds < 1,
  );
  yield line("Verify", cell(await baton(["backup", "--verify", "--to", archive])));

  const other = machine(programs, "restored");
  const restore = await other.baton(["restore", "--all", "--from", archive]);
  for (const name of filesUnder(home).filter((name) => /^\.(claude|codex)/.test(name))) {
    assert(readFileSync(join(home, name)).equals(readFileSync(join(other.home, name))), name);
  }
  yield line("Restore all, byte for byte", cell(restore));
  for (const folder of [home, other.home]) rmSync(folder, { recursive: true });
}

/** Whether memory follows the size of a file: the history's bytes as one session's side file, at two sizes. */
export async function* backupMemoryLines(programs: Programs, history: History): AsyncGenerator<Line> {
  const measure = async (share: number): Promise<[size: string, run: Run]> => {
    const { home, baton, write } = machine(programs, "one-file");
    const [first] = history.sessions.filter(({ path }) => path.includes(".claude"));
    const name = relative(history.home, first?.path as string);
    write(name, readFileSync(first?.path as string));
    const large = write(name.replace(/\.jsonl$/, "/subagents/agent-large.jsonl"), Buffer.alloc(0));
    for (const { path } of history.sessions.slice(0, history.sessions.length * share))
      appendFileSync(large, readFileSync(path));
    const measured: [string, Run] = [inMegabytes(statSync(large).size), await baton(["backup"])];
    rmSync(home, { recursive: true });
    return measured;
  };
  const [[smallSize, small], [largeSize, large]] = [await measure(0.25), await measure(1)];
  const isFlat = (large.megabytes ?? 0) < (small.megabytes ?? 0) * 1.3;
  yield line(`One file of ${largeSize}`, cell(large), `of ${smallSize}: ${cell(small)}`, "memory within 30%", isFlat);
}

/** A history of many sessions in a Postgres of its own, as a second machine then sees it. */
export async function* postgresBackupLines(programs: Programs, runs: number, history: History): AsyncGenerator<Line> {
  const server = await startPostgres({ fsync: true });
  try {
    const url = await server.newDatabase();
    const env = { PGPASSWORD: new URL(url).password };
    const { sessions } = history;
    const [first, second] = [machine(programs, "first"), machine(programs, "second")];
    const stores = { CLAUDE_CONFIG_DIR: join(history.home, ".claude"), CODEX_HOME: join(history.home, ".codex") };
    const backUp = async (stored: number): Promise<Run> => {
      const run = await first.baton(["backup", "--to", url], stores);
      assert.equal(JSON.parse(run.stdout).stored, stored);
      return run;
    };
    const total = inMegabytes(bytesOf(history));
    const run = await backUp(sessions.length);
    const size = Number(await server.sql(url, "SELECT pg_database_size(current_database())"));
    yield line(
      `${sessions.length.toLocaleString("en")} sessions, ${total}, into Postgres`,
      cell(run),
      `database of ${inMegabytes(size)}`,
    );
    yield line("Again, with nothing new", cell(await medianRun(runs, () => backUp(0))));

    yield line("A second machine's first backup there", cell(await second.baton(["backup", "--to", url])));
    const list = await medianRun(runs, async () => {
      const listed = await second.baton(["list", "--all"], env);
      assert.equal(JSON.parse(listed.stdout).length, sessions.length);
      return listed;
    });
    yield line("It lists them all", cell(list));
    const { id, path } = sessions.at(-1) as History["sessions"][number];
    const restore = await second.baton(["restore", id], env);
    assert(readFileSync(join(second.home, relative(history.home, path))).equals(readFileSync(path)));
    yield line("It restores one", cell(restore));
    yield line("It verifies them all", cell(await second.baton(["backup", "--verify", "--to", url])));
  } finally {
    await server.stop();
  }
}
