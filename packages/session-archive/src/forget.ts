import type { Backend } from "./backends/backend.ts";
import { detachFrom } from "./detach.ts";
import type { SessionKey } from "./names.ts";
import { stateNames } from "./states/read-states.ts";

/** Returns how many states there were. A kill at any point harms no other session, and a second call finishes. */
export async function forget(backend: Backend, key: SessionKey): Promise<number> {
  const tag = backend.names.sessionTag(key);
  await detachFrom(backend, new Set([tag]));
  await backend.put("forgotten", [{ name: tag, bytes: Buffer.alloc(0) }]);
  const states = await stateNames(backend, tag);
  // States go last: while one is left, the session can still be named for another try.
  for (const kind of ["pieces", "damaged", "states"] as const)
    await backend.remove(kind, await backend.list(kind, tag));
  return states.length;
}
