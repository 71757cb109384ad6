import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runsFolder } from "@baton/session-backup";
import { codeOf, whileLocked, writeWholeFile } from "@baton/session-store";
import { backUpSessions } from "../archive/backup-sessions.ts";
import { syncSessions } from "../find/list-sessions.ts";
import type { Service } from "../service.ts";

/** Several that claim the lock at once can all be refused. */
const TRIES = 3;
const PAUSE_MS = 200;

/**
 * Backs up what is new to the default archive, and indexes it. If another process is at that, it leaves word for that one
 * to go round once more, and returns. What cannot be read is left to `diagnose`.
 */
export async function afterTurn(service: Service): Promise<void> {
  const due = join(runsFolder(service.agentDir), "due");
  await writeWholeFile(due, [], { sync: "nothing" });
  for (let refusals = 0; existsSync(due) && refusals < TRIES; ) {
    try {
      await whileLocked(due, async () => {
        if (!existsSync(due)) return;
        rmSync(due);
        await backUpSessions(service);
        await syncSessions(service);
      });
    } catch (error) {
      if (codeOf(error) !== "locked") throw error;
      refusals++;
      await sleep(Math.random() * PAUSE_MS);
    }
  }
}
