// A note is what a caller has worked out from a whole session, such as the secrets in it. The index keeps it while the
// file is the same, has it extended when the file grows, and deletes it with the session's text.
import type { Session } from "@baton/session-format";
import { type OpenOptions, openSession, type SessionSource } from "@baton/session-import";
import { type Dependencies, recordInto } from "../files.ts";
import type { FoundFile } from "../sync/discover.ts";
import { NO_HEADER } from "../sync/summarize.ts";

export interface Note<Value> {
  value: Value;
  /** The caller's word for all that the value depends on, besides the session. */
  version: string;
  /** Those of the `FoundFile` that was read. */
  stamp?: string;
  readers: string;
  bookmark?: string;
  dependencies: Dependencies;
}

/** The work on one file, as data that can cross to another thread. */
export interface NoteTask<Value> {
  file: FoundFile;
  version: string;
  earlier?: Note<Value>;
}

/** With `earlier`, the session is only what was appended since. Undefined then asks for the whole of it. */
export type NoteWriter<Value> = (session: Session, earlier?: Value) => Value | undefined;

export async function writeNote<Value>(
  { file, version, earlier }: NoteTask<Value>,
  write: NoteWriter<Value>,
  sources?: readonly SessionSource[],
): Promise<Note<Value>> {
  const dependencies: Dependencies = {};
  const since = { bookmark: earlier?.bookmark };
  const options: OpenOptions = { skip: ["images"], nativeSubagents: true, onPath: recordInto(dependencies), since };
  const { session, growth, close } = await openSession(file, { ...options, fallbackHeader: NO_HEADER }, sources);
  try {
    const before = growth?.whole === false ? earlier : undefined;
    const value = write(session, before?.value);
    if (value === undefined) return await writeNote({ file, version }, write, sources);
    const read = { stamp: file.stamp, readers: file.readers, bookmark: growth?.bookmark };
    return { value, version, ...read, dependencies: { ...before?.dependencies, ...dependencies } };
  } finally {
    close();
  }
}
