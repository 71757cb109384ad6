import { statOf } from "@baton/session-store";

const RUNNING_MS = 2 * 60_000;

/** Whether a file changed so lately that half a last line is taken for one that is on its way. */
export const isBeingWritten = (path: string): boolean => Date.now() - (statOf(path)?.mtimeMs ?? 0) < RUNNING_MS;
