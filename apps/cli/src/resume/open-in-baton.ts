import type { Hit } from "@baton/session-catalog";
import type { Ref } from "@baton/session-service";
import type { SessionOptions } from "../args/session-options.ts";
import type { Host } from "../host.ts";

/** Work that `isApart` from this machine's goes on in a fork, since the session's id is taken. */
export async function openInBaton(
  host: Host,
  { ref, hit, isApart }: { ref: Ref; hit?: Hit; isApart?: boolean },
  options: SessionOptions,
): Promise<void> {
  const { runSession } = await import("../startup/run-session.ts");
  await runSession(
    host,
    { ...options, ...(isApart && typeof ref === "string" ? { fork: ref } : { resume: ref }) },
    { match: hit && typeof ref === "object" ? { key: ref, hit } : undefined },
  );
}
