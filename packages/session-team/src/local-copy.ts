import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { FORMAT_VERSION, parseSession, type SessionHeader } from "@baton/session-format";
import { statOf, unlessFailing } from "@baton/session-store";
import type { CopyKey } from "./own-copies.ts";
import { PLAIN_WORD } from "./schema.ts";

// A member can store any bytes. All that Baton acts on is set here, from the row's own columns and from this machine.

export const MOST_SESSION_BYTES = 256 << 20;
/** What can be the top of a clone. The home folder alone cannot: every other path of its user starts so too. */
const CLONE = /^(~|[A-Za-z]:)?([/\\][^/\\"]+)+$/;
const UNREADABLE = "What was pushed is no session\n";

export interface Row extends CopyKey {
  author: string;
  subfolder: string;
  firstPush: Date;
  content: Uint8Array;
}

/** A pushed session as it is kept on this machine, gzipped: as if it had run in the clone at `root`. */
export async function localCopy(row: Row, root: string): Promise<Buffer> {
  const bytes = await promisify(gunzip)(row.content, { maxOutputLength: MOST_SESSION_BYTES }).catch(() =>
    Buffer.alloc(0),
  );
  const end = bytes.indexOf("\n") + 1;
  const theirs = unlessFailing(() => parseSession(bytes.subarray(0, end)).header);
  const entries = theirs ? withRoot(bytes.subarray(end), topOf(theirs.cwd, row.subfolder), root) : UNREADABLE;
  const header = `${JSON.stringify(headerOf(row, theirs, root))}\n`;
  return promisify(gzip)(Buffer.concat([Buffer.from(header), Buffer.from(entries)]), { level: 1 });
}

function headerOf(
  { id, agent, author, subfolder, firstPush }: Row,
  theirs: SessionHeader | undefined,
  root: string,
): SessionHeader {
  const {
    timestamp = "",
    title,
    titleEntryId,
    parentSession = "",
    gitBranches,
    pullRequests,
    repository,
  } = theirs ?? {};
  return {
    ...{ type: "session", version: FORMAT_VERSION, id, timestamp, cwd: folderIn(root, subfolder) },
    ...{ title, titleEntryId, gitBranches, pullRequests },
    parentSession: PLAIN_WORD.test(parentSession) ? parentSession : undefined,
    repository: repository && { commit: repository.commit },
    origin: { source: agent },
    team: { author, firstPush: firstPush.toISOString() },
  };
}

/** Never outside the clone, by `..` or by a link. It need not be there: the author may have been on another branch. */
function folderIn(root: string, subfolder: string): string {
  const folder = realPathOf(join(root, subfolder));
  const isInside = !isAbsolute(subfolder) && folder.startsWith(root + sep) && !folder.includes(`${sep}.git`);
  return isInside && statOf(folder)?.isFile() !== true ? folder : root;
}

const realPathOf = (path: string): string =>
  unlessFailing(() => realpathSync(path)) ??
  (path === dirname(path) ? path : join(realPathOf(dirname(path)), basename(path)));

const topOf = (cwd: string, subfolder: string): string =>
  subfolder && cwd.replaceAll("\\", "/").endsWith(`/${subfolder}`) ? cwd.slice(0, -subfolder.length - 1) : cwd;

/** So that `--file`, blame and a hand-off meet the author's files at this clone's paths. */
function withRoot(entries: Buffer, theirs: string, ours: string): Buffer {
  if (!CLONE.test(theirs) || theirs.length > 1000) return entries;
  const inJson = (path: string): string => Buffer.from(JSON.stringify(path).slice(1, -1)).toString("latin1");
  const literal = inJson(theirs).replace(/[^\w\x80-\xff]/g, "\\$&");
  const atPath = new RegExp(`(?<=[^\\w.~/-]|\\\\[nt]|file://)${literal}(?![\\w\\x80-\\xff-]|\\.\\w)`, "g");
  const own = inJson(ours);
  // Text that would grow past what a string holds stays as it is.
  const text = unlessFailing(() => entries.toString("latin1").replace(atPath, () => own));
  return text === undefined ? entries : Buffer.from(text, "latin1");
}
