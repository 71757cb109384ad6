import type { Progress } from "@baton/session-catalog";

/** Counts files on one line of a terminal while a long scan runs, and wipes the line afterwards. */
export async function withScanProgress<Result>(
  scan: (onProgress?: (progress: Pick<Progress<unknown>, "done" | "total">) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return scan();
  let shown = false;
  try {
    return await scan(({ done, total }) => {
      shown = true;
      process.stderr.write(`\rReading sessions: ${done} of ${total}`);
    });
  } finally {
    if (shown) process.stderr.write("\r\x1b[K");
  }
}
