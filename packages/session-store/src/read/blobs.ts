import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { encodeLine, isJsonObject, Session } from "@baton/session-format";
import type { StoredSession } from "./stored-session.ts";

const MARK = Buffer.from("blob:sha256:");
// The hash becomes a file name, so nothing but hex will do.
const REFERENCE = /^blob:sha256:([0-9a-f]{64})$/i;

/** Where a session's blobs may be: in the given folder, and in that of the agent whose store holds the file. */
export function blobFolders(sessionFile: string, blobsDir: string | undefined): string[] {
  const sessionsDir = dirname(dirname(sessionFile));
  const own = basename(sessionsDir) === "sessions" ? join(dirname(sessionsDir), "blobs") : undefined;
  return [...new Set([own, blobsDir])].filter((folder): folder is string => !!folder && existsSync(folder));
}

/** A view of `stored` with its images inline. A reference whose blob is gone stays a reference. */
export function withBlobs(stored: StoredSession, folders: readonly string[]): StoredSession {
  if (folders.length === 0) return stored;
  const inline = (value: unknown): boolean => {
    if (typeof value !== "object" || value === null) return false;
    if (isJsonObject(value) && value.type === "image" && typeof value.data === "string") {
      const hash = REFERENCE.exec(value.data)?.[1];
      const blob = hash && folders.map((folder) => join(folder, hash)).find((path) => existsSync(path));
      if (blob) value.data = readFileSync(blob).toString("base64");
      return !!blob;
    }
    return Object.values(value).map(inline).includes(true);
  };
  const view: StoredSession = new Session({
    header: stored.header,
    nodes: stored.nodes,
    problems: stored.problems,
    line(node) {
      const line = stored.line(node);
      if (!Buffer.from(line.buffer, line.byteOffset, line.length).includes(MARK)) return line;
      const record = stored.record(node);
      return inline(record) ? encodeLine(record) : line;
    },
  });
  view.withReferences = stored;
  return view;
}

/** The session behind a view from `withBlobs`, its references unresolved. */
export function withoutBlobs(session: StoredSession): StoredSession {
  return session.withReferences ?? session;
}
