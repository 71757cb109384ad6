import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Copy, initSpace, pushCopies } from "@baton/session-team";
import { POSTGRES_PASSWORD, startPostgres } from "../../../../packages/test-support/src/postgres.ts";
import { medianRun } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { MB, RARE_WORD } from "../workload/files.ts";
import { sessionLines } from "../workload/session-lines.ts";

const MEMBERS = 50;
const SESSIONS_EACH = 400;
const SESSION_BYTES = 10_000;
const REMOTE = "example.com/zoo/app";
const TARGET_SECONDS = 0.5;

/** One member's machine, in a team whose other members have pushed to a Postgres on loopback. */
export async function* teamLines(programs: Programs, runs: number): AsyncGenerator<Line> {
  const server = await startPostgres({ fsync: true });
  const home = mkdtempSync(join(programs.dir, "tmp/team-"));
  try {
    const url = await server.newDatabase();
    await initSpace({ url });
    let bytes = 0;
    for (let member = 0; member < MEMBERS; member++) {
      const copies = copiesOf(member);
      await pushCopies({ url: await server.newRole(url, `member${member}`) }, copies);
      bytes += copies.reduce((sum, copy) => sum + copy.bytes, 0);
    }
    execFileSync("sh", ["-c", `git init -q && git remote add origin https://${REMOTE}`], { cwd: programs.cwd });
    const baton = (...words: string[]): Promise<Run & { stdout: string }> =>
      programs.run([programs.baton, ...words, "--json"], { HOME: home, PGPASSWORD: POSTGRES_PASSWORD });
    async function fetchAll(): Promise<Run> {
      const run = await baton("team", "status");
      assert.equal(JSON.parse(run.stdout).sessions, MEMBERS * SESSIONS_EACH);
      return run;
    }
    async function search(): Promise<Run> {
      const run = await baton("search", RARE_WORD, "--team");
      assert.equal(JSON.parse(run.stdout).length, MEMBERS);
      return run;
    }
    await baton("team", "join", await server.newRole(url, "reader"));
    const size = `${MEMBERS} members' ${MEMBERS * SESSIONS_EACH} sessions, ${Math.round(bytes / MB)} MB`;
    yield line(`First fetch of ${size}`, cell(await fetchAll()));
    const again = await medianRun(runs, fetchAll);
    yield line(
      "A fetch with nothing new",
      cell(again),
      "",
      `under ${TARGET_SECONDS} s`,
      again.seconds < TARGET_SECONDS,
    );
    yield line("First `search --team`, with no index", cell(await search()));
    yield line("`search --team` again, with its fetch", cell(await medianRun(runs, search)));
  } finally {
    await server.stop();
    for (const folder of [home, join(programs.cwd, ".git")]) rmSync(folder, { recursive: true, force: true });
  }
}

/** One long session, cut between turns: starting a new one takes the generator far longer than going on. */
function copiesOf(seed: number): (Copy & { bytes: number })[] {
  const facts = { id: "", bytes: 0, entries: 0, messages: 0, turns: 0, firstKeptTurn: 1 };
  const lines = sessionLines({ seed, cwd: "~/app", bytes: Number.POSITIVE_INFINITY, planted: RARE_WORD }, facts);
  const header = lines.next().value as string;
  const copies: (Copy & { bytes: number })[] = [];
  let entries = "";
  for (const line of lines) {
    if (entries.length > SESSION_BYTES && line.includes('"role":"user"')) {
      const id = `${facts.id}-${copies.length}`;
      const content = gzipSync(header + entries.replace(/"parentId":"\w+"/, '"parentId":null'));
      const copy = { agent: "pi", id, remotes: [REMOTE], subfolder: "", modified: new Date(), content };
      if (copies.push({ ...copy, bytes: entries.length }) === SESSIONS_EACH) break;
      entries = "";
    }
    entries += line;
  }
  return copies;
}
