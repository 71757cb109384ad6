// This module starts a thread and is also what that runs. It is imported on demand, so a build gives it its own file.
import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { MaskOptions } from "@baton/session-redact";
import { createService, type Service } from "../service.ts";
import { type Job, type ScanTask, scanOne } from "./scan-one.ts";

/** In a bundle of one file this module's address is the whole program's, which must not be run again. */
const OWN_FILE = /^file:.*\/scan-thread[\w-]*\.m?js$/;

/** Scans on another thread until `take` has no more. If the thread fails, this one does what it was given. */
export async function scanOnThread(service: Service, masking: MaskOptions, take: () => Job | undefined): Promise<void> {
  if (!OWN_FILE.test(import.meta.url)) return;
  const { agentDir, sessionDir, home, cwd, env } = service;
  const secretScan = { places: { agentDir, sessionDir, home, cwd, env: { ...env } }, masking };
  // The program's own flags, such as `--input-type`, can be wrong for a thread.
  const worker = new Worker(new URL(import.meta.url), { workerData: { secretScan }, execArgv: [] });
  try {
    for (let job = take(); job; job = take()) {
      worker.postMessage(job.task);
      const [scanned] = await once(worker, "message").catch(() => []);
      job.settle(scanned ?? (await scanOne(service, job.task, masking)));
      if (!scanned) return;
    }
  } finally {
    await worker.terminate();
  }
}

if (workerData?.secretScan) {
  const { places, masking } = workerData.secretScan;
  const service = createService(places);
  parentPort?.on("message", async (task: ScanTask) => parentPort?.postMessage(await scanOne(service, task, masking)));
}
