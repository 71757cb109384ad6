import {
  decodeLine,
  encodeLine,
  FORMAT_VERSION,
  isJsonObject,
  type Problem,
  parseSession,
  Session,
  type SessionHeader,
  sessionName,
} from "@baton/session-format";
import { type FileBytes, openBytes, readSession, type SessionFile } from "@baton/session-store";
import { type Bookmarks, bookmarksIn } from "../files/bookmark.ts";
import type { Growth, OpenedSession, OpenOptions } from "../source.ts";

/** A longer tail is read with the rest of the file, which streams. */
const LONGEST_TAIL = 64 << 20;

interface Place {
  /** Where the first unsettled entry starts. */
  offset: number;
  /** With the session's latest name as its title. */
  header: SessionHeader;
}

/** Opens a plain file in Baton's format for a reader that will come back for what is appended. */
export async function openGrowing(path: string, options: OpenOptions): Promise<OpenedSession> {
  const bytes = openBytes(path);
  let file: SessionFile | undefined;
  try {
    const bookmarks = bookmarksIn<Place>(bytes, options.since?.bookmark);
    const place = bookmarks.earlier;
    const tail = place && bytes.stats.size - place.offset <= LONGEST_TAIL ? tailOf(bytes, place) : undefined;
    const growth = tail && growthOf(bytes, bookmarks, tail, false);
    const kind = { source: "native", compressed: false };
    if (growth) return { path, session: tail, storedVersion: FORMAT_VERSION, ...kind, growth, close() {} };
    file = await readSession(path, options);
    const canGrow = file.storedVersion === FORMAT_VERSION && !file.session.problems.some(isInHeader);
    return { ...file, ...kind, growth: canGrow ? growthOf(bytes, bookmarks, file.session, true) : undefined };
  } catch (error) {
    file?.close();
    throw error;
  } finally {
    bytes.close();
  }
}

const bytesFrom = (file: FileBytes, offset: number): Buffer => Buffer.from(file.read(offset, file.stats.size - offset));

const isInHeader = ({ kind }: Problem): boolean => kind === "damaged-header";

/** Undefined if it is damaged, since a repair can depend on what came before. */
function tailOf(file: FileBytes, { offset, header }: Place): Session | undefined {
  const tail = parseSession(Buffer.concat([encodeLine(header), Buffer.from("\n"), bytesFrom(file, offset)]));
  // Parents that lie before the tail are not missing.
  if (tail.problems.some(({ kind }) => kind !== "missing-parent")) return undefined;
  return new Session({ header, nodes: tail.nodes, line: (node) => tail.line(node) });
}

/** Entries never change, but the results of the last reply's calls may be still to come. */
function growthOf(file: FileBytes, bookmarks: Bookmarks<Place>, session: Session, whole: boolean): Growth | undefined {
  const { size } = file.stats;
  const from = session.nodes.findLastIndex((node) => {
    const { message } = session.record(node);
    return isJsonObject(message) && (message.role === "assistant" || message.role === "user");
  });
  const unsettled = session.nodes.slice(from);
  // With room for each line's end, and for the one before the first.
  const length = unsettled.reduce((sum, node) => sum + node.size + "\r\n".length, 1);
  if (length > LONGEST_TAIL) return undefined;
  const end = bytesFrom(file, Math.max(size - length, 0));
  // A file that was appended to meanwhile, or is damaged here, does not end with these lines.
  const lines = end
    .toString("latin1")
    .split("\n")
    .slice(-unsettled.length - 1);
  const offset = size - lines.join("\n").length;
  const isFirst = decodeLine(Buffer.from(lines[0] ?? "", "latin1"))?.id === unsettled[0]?.id;
  if (unsettled.length === 0 || !isFirst || lines.at(-1) !== "") return undefined;
  const place = { offset, header: { ...session.header, title: sessionName(session) } };
  return { whole, bookmark: bookmarks.next(place), unsettled: unsettled.length };
}
