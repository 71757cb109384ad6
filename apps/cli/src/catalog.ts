import { homedir } from "node:os";
import { type CatalogSource, type Progress, SessionCatalog } from "@baton/session-catalog";
import type { Host } from "./host.ts";

export function catalogOf({ store }: Host): SessionCatalog {
  return new SessionCatalog({
    agentDir: store.agentDir,
    sessionDir: store.sessionDir,
    home: homedir(),
    env: process.env,
  });
}

/** The other agent in whose store `path` lies, if any. */
export function foreignOwner(host: Host, path: string): string | undefined {
  const owner = catalogOf(host).ownerOf(path);
  return owner === "baton" ? undefined : owner;
}

/** `--session-dir` means that one folder, so other agents' stores are left out. */
export function defaultSource({ store }: Host): CatalogSource | undefined {
  return store.sessionDir ? "baton" : undefined;
}

/** Counts files on one line of a terminal while a long scan runs, and wipes the line afterwards. */
export async function withScanProgress<Result>(
  scan: (onProgress?: (progress: Progress<unknown>) => void) => Promise<Result>,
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
