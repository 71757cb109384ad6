import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "../measure.ts";
import type { Programs } from "../programs.ts";
import { MB } from "../workload/files.ts";
import type { HistorySession } from "../workload/history.ts";

const TARGET_SECONDS = 30;

/** `baton secrets --all` over a whole history with nothing cached. One more session holds the one key to find. */
export async function secretScan(
  programs: Programs,
  { home, sessions }: { home: string; sessions: HistorySession[] },
  runs: number,
): Promise<{ line: string; met: boolean }> {
  const agentDir = join(programs.dir, "secrets-agent");
  const timestamp = "2026-01-01T00:00:00.000Z";
  const message = { role: "user", content: `acme_live_${randomBytes(20).toString("hex")}`, timestamp: 0 };
  const records = [
    { type: "session", version: 3, id: "planted", timestamp, cwd: programs.cwd },
    { type: "message", id: "1", parentId: null, timestamp, message },
  ];
  const times: number[] = [];
  let peak = 0;
  for (let round = 0; round < runs; round++) {
    rmSync(agentDir, { recursive: true, force: true });
    mkdirSync(join(agentDir, "sessions/-"), { recursive: true });
    writeFileSync(
      join(agentDir, "sessions/-/planted.jsonl"),
      records.map((each) => `${JSON.stringify(each)}\n`).join(""),
    );
    const args = [programs.baton, "secrets", "--all", "--json", "--agent-dir", agentDir];
    const { seconds, megabytes = 0, stdout } = await programs.run(args, { HOME: home }, 1);
    assert.ok(
      (JSON.parse(stdout) as { sessions: { id: string }[] }[]).some((found) => found.sessions[0]?.id === "planted"),
    );
    times.push(seconds);
    peak = Math.max(peak, megabytes);
  }
  const size = Math.round(sessions.reduce((sum, { bytes }) => sum + bytes, 0) / MB);
  const met = median(times) < TARGET_SECONDS;
  const figures = `${median(times).toFixed(1)} s and ${Math.round(peak)} MB`;
  return {
    line: `Scanning ${sessions.length} sessions (${size} MB) for secrets takes ${figures}. Under ${TARGET_SECONDS} s: ${met ? "met" : "MISSED"}.`,
    met,
  };
}
