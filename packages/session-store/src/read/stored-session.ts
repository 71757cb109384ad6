import type { Session } from "@baton/session-format";
import type { FileBytes } from "./file-bytes.ts";

/** From `start` to its end, the file is exactly the lines of a session's first `count` entries. */
export interface VerbatimPart {
  bytes: FileBytes;
  start: number;
  count: number;
}

/**
 * A session, with what the store knows of its file. Any `Session` is one that tells nothing: a view that selects or
 * changes entries is a new object without these fields, so its file is never copied in its place.
 */
export interface StoredSession extends Session {
  /** Set if the entries can be copied as a run of bytes. */
  verbatim?: VerbatimPart;
  /** Set on a view with images inline: the same session with its references to blobs. */
  withReferences?: StoredSession;
}
