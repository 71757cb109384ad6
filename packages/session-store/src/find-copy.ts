import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Session } from "@baton/session-format";
import type { ListedSession } from "./layout/listing.ts";
import { readSession } from "./read/read-session.ts";

/** The stored file that already holds all of `incoming`, or else the id under which to store it. */
export async function findCopy(
  incoming: Session,
  stored: readonly ListedSession[],
  blobsDir: string,
): Promise<{ path: string } | { freeId: string }> {
  let id = incoming.header.id;
  for (;;) {
    const holders = stored.filter(({ header }) => header?.id === id);
    if (holders.length === 0) return { freeId: id };
    for (const { path } of holders) if (await holdsAll(path, incoming, blobsDir)) return { path };
    // Derived, not random, so that importing the same file again walks to the same copy.
    id = createHash("sha256").update(id).digest("hex").slice(0, 16);
  }
}

/** A copy that was worked on since has more entries, and is still the same session. */
async function holdsAll(path: string, incoming: Session, blobsDir: string): Promise<boolean> {
  const file = await readSession(path, { blobsDir }).catch(() => undefined);
  if (!file) return false;
  try {
    return incoming.nodes.every((node) => {
      const twin = file.session.node(node.id);
      if (!twin) return false;
      const sameBytes = Buffer.compare(file.session.line(twin), incoming.line(node)) === 0;
      return sameBytes || isDeepStrictEqual(file.session.record(twin), incoming.record(node));
    });
  } finally {
    file.close();
  }
}
