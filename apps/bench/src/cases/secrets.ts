import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { summarize } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { bytesOf, MB } from "../workload/files.ts";
import type { History } from "../workload/history.ts";

const TARGET_SECONDS = 9;

/** `baton secrets --all` over a whole history with nothing cached. One more session holds the one key to find. */
export async function* secretScan(programs: Programs, runs: number, { home, sessions }: History): AsyncGenerator<Line> {
  const agentDir = join(programs.dir, "secrets-agent");
  const timestamp = "2026-01-01T00:00:00.000Z";
  const message = { role: "user", content: `acme_live_${randomBytes(20).toString("hex")}`, timestamp: 0 };
  const records = [
    { type: "session", version: 3, id: "planted", timestamp, cwd: programs.cwd },
    { type: "message", id: "1", parentId: null, timestamp, message },
  ];
  const [scans, repeats]: [Run[], Run[]] = [[], []];
  for (let round = 0; round < runs; round++) {
    rmSync(agentDir, { recursive: true, force: true });
    mkdirSync(join(agentDir, "sessions/-"), { recursive: true });
    writeFileSync(
      join(agentDir, "sessions/-/planted.jsonl"),
      records.map((each) => `${JSON.stringify(each)}\n`).join(""),
    );
    const args = [programs.baton, "secrets", "--all", "--possible", "--json", "--agent-dir", agentDir];
    const scan = await programs.run(args, { HOME: home }, 1);
    const secrets: { sessions: { id: string }[] }[] = JSON.parse(scan.stdout);
    assert.ok(secrets.some((found) => found.sessions[0]?.id === "planted"));
    scans.push(scan);
    const again = await programs.run(args, { HOME: home }, 1);
    assert.equal(JSON.parse(again.stdout).length, secrets.length);
    repeats.push(again);
  }
  const size = Math.round(bytesOf({ sessions }) / MB);
  const run = summarize(scans);
  yield line(`Scan ${size} MB for secrets`, cell(run), "", `under ${TARGET_SECONDS} s`, run.seconds < TARGET_SECONDS);
  yield line("Scan again, with nothing new", cell(summarize(repeats)));
}
