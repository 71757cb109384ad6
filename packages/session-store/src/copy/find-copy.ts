import { createHash } from "node:crypto";
import type { Session } from "@baton/session-format";
import type { ListedSession } from "../layout/listing.ts";
import { readSession } from "../read/read-session.ts";
import { type CopyRelation, compareCopy } from "./compare-copy.ts";

/** The stored copy of `source`, or else the id under which to store one. A copy that lacks nothing comes first. */
export async function findCopy(
  source: { session: Session; path?: string },
  stored: readonly ListedSession[],
  blobsDir: string,
): Promise<{ path: string; isBehind: boolean } | { freeId: string }> {
  let behind: string | undefined;
  // Derived, not random, so that importing the same file again walks to the same copy.
  for (let { id } = source.session.header; ; id = createHash("sha256").update(id).digest("hex").slice(0, 16)) {
    const holders = stored.filter(({ header }) => header?.id === id);
    if (holders.length === 0) return behind ? { path: behind, isBehind: true } : { freeId: id };
    for (const { path } of holders) {
      const relation = await relationOf(path, source, blobsDir);
      if (relation === "same" || relation === "ahead") return { path, isBehind: false };
      if (relation) behind ??= path;
    }
  }
}

async function relationOf(
  path: string,
  source: { session: Session },
  blobsDir: string,
): Promise<CopyRelation | undefined> {
  const file = await readSession(path, { blobsDir }).catch(() => undefined);
  try {
    return file && compareCopy(file.session, source)?.relation;
  } finally {
    file?.close();
  }
}
