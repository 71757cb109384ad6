import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { openLog } from "@baton/session-store";
import { median } from "../measure.ts";
import type { SessionFile } from "../workload/files.ts";
import { copyToDisk } from "./carry-on.ts";

const APPENDS = 2000;

/** The median microseconds of one append to each session, in this process, taking turns. */
export async function appendCosts(dir: string, sessions: SessionFile[]): Promise<number[]> {
  const logs = await Promise.all(
    sessions.map(async ({ path, entries }, at) => {
      const copy = join(dir, `append-${at}.jsonl`);
      copyToDisk(path, copy);
      return { copy, entries, log: await openLog(copy), times: [] as number[] };
    }),
  );
  const message = { role: "user" as const, content: "x".repeat(1700), timestamp: 0 };
  for (let round = 0; round < APPENDS; round++) {
    for (const { log, times } of logs) {
      const start = performance.now();
      log.append({ type: "message", message });
      times.push((performance.now() - start) * 1000);
    }
  }
  for (const { copy, entries, log } of logs) {
    await log.reload();
    assert.equal(log.session.path().length, entries + APPENDS);
    log.close();
    rmSync(copy);
  }
  return logs.map(({ times }) => median(times));
}
