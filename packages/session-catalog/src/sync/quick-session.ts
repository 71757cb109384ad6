import { parseSession, type Session } from "@baton/session-format";
import { AGENTS, detectSource, type SessionSource } from "@baton/session-import";
import { readHead, unlessFailing } from "@baton/session-store";

const ROOM_BYTES = 2 << 20;
const HEAD_BYTES = 4 << 10;

/** One buffer for all files: asking the system for a new one costs more than filling it. */
let room: Buffer | undefined;

/** A skim of the usual file: native, small and sound. Undefined for any other. Valid only until the next call. */
export function quickSession(path: string, sources: readonly SessionSource[] = AGENTS): Session | undefined {
  // An agent can write the native format and mean something else by it. Only the place tells such a file.
  if (sources.some((source) => source.locates?.(path))) return undefined;
  return unlessFailing(() => {
    room ??= Buffer.allocUnsafe(ROOM_BYTES);
    const head = readHead(path, room.subarray(0, HEAD_BYTES));
    if (head[0] !== 0x7b || detectSource(head)) return undefined;
    const bytes = readHead(path, room);
    const session = bytes.length < room.length ? parseSession(bytes, { skim: true }) : undefined;
    return session?.problems.length === 0 ? session : undefined;
  });
}
