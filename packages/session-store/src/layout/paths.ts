import { createHash } from "node:crypto";
import { realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import type { SessionHeader } from "@baton/session-format";

const MAX_BUCKET_BYTES = 240;
const SESSION_FILE_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)-(\d{3}Z)_(.+)\.jsonl$/;

/** The path without links, or as given if it does not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** Whether two absolute paths name one place, through links and trailing slashes. An unknown cwd ("") is none. */
export function samePath(a: string, b: string): boolean {
  return isAbsolute(a) && isAbsolute(b) && (a === b || realPath(a) === realPath(b));
}

/** `path` relative to `folder`, or undefined if it lies outside. */
export function pathInside(folder: string, path: string): string | undefined {
  const inner = relative(realPath(folder), realPath(path));
  return inner === ".." || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? undefined : inner;
}

/** xcsh's folder name for a project's sessions. Names collide, so only a header says whose a session is. */
export function bucketName(cwd: string, roots: { home: string; tmp: string }): string {
  const inHome = pathInside(roots.home, cwd);
  const inTmp = pathInside(roots.tmp, cwd);
  let name = `--${realPath(cwd).replace(/^[/\\]/, "")}--`;
  if (inHome !== undefined) name = `-${inHome}`;
  else if (inTmp !== undefined) name = inTmp ? `-tmp-${inTmp}` : "-tmp";
  name = name.replace(/[/\\:\0]/g, "-");
  if (Buffer.byteLength(name) <= MAX_BUCKET_BYTES) return name;
  return `${[...name].slice(0, 50).join("")}-${createHash("sha256").update(name).digest("hex").slice(0, 16)}`;
}

/** The header is untrusted, so only harmless characters of it reach the name. */
export function sessionFileName(header: SessionHeader): string {
  const time = new Date(Date.parse(header.timestamp) || 0).toISOString().replace(/[:.]/g, "-");
  return `${time}_${header.id.replace(/[^\w-]/g, "_").slice(0, 80)}.jsonl`;
}

/** What a file's name says of its session, if it has the store's form. */
export function parseSessionFileName(path: string): { id: string; timestamp: string } | undefined {
  const [, hour, minute, second, rest, id] = SESSION_FILE_NAME.exec(basename(path)) ?? [];
  return id ? { id, timestamp: `${hour}:${minute}:${second}.${rest}` } : undefined;
}

export function artifactsDirOf(sessionFile: string): string {
  return /^(?!\.+\.jsonl$).+\.jsonl$/.test(basename(sessionFile))
    ? sessionFile.slice(0, -".jsonl".length)
    : `${sessionFile}.artifacts`;
}

/** Whether a header's cwd is a folder on this machine. */
export function isFolder(path: string): boolean {
  try {
    return isAbsolute(path) && statSync(path).isDirectory();
  } catch {
    return false;
  }
}
