import { FORMAT_VERSION } from "@baton/session-format";
import { SessionStoreError, systemCode } from "@baton/session-store";
import type { SourceProblem } from "../problem.ts";
import type { Discovery, OpenedSession } from "../source.ts";
import type { DatabaseLayout, Row } from "./database-layout.ts";
import { databaseProblem, databaseStamp, isBusy, readDatabase } from "./sqlite.ts";
import { type Activity, sessionsAmong } from "./stored-sessions.ts";
import type { TranscriptAdapter } from "./transcript-adapter.ts";
import { problemUnlessAbsent } from "./walk.ts";

const NEWLINE = Buffer.from("\n");

/** What each database held when it was last asked, by its path. */
type Memo = Record<string, { version: number; stamp: string | undefined; rows: Activity[] }>;

/** A database that has not been written since `memo` is not opened. */
export async function discoverIn(
  paths: string[],
  layout: DatabaseLayout,
  version: number,
  memo: unknown,
): Promise<Discovery> {
  const before = (memo ?? {}) as Memo;
  const now: Memo = {};
  const problems: SourceProblem[] = [];
  for (const path of paths) {
    const known = before[path]?.version === version ? before[path] : undefined;
    try {
      const stamp = databaseStamp(path);
      if (stamp && known?.stamp === stamp) now[path] = known;
      else {
        const { sessions } = await layout.tables();
        now[path] = {
          version,
          stamp,
          rows: readDatabase(path, (query) => sessions(query, path, known?.rows ?? [])),
        };
      }
    } catch (error) {
      const failure = systemCode(error)?.startsWith("E") ? error : (error as Error).cause;
      const isSystems = systemCode(failure)?.startsWith("E");
      const problem = isSystems ? problemUnlessAbsent(path, failure) : databaseProblem(path, error);
      if (problem) problems.push(problem);
      // Its sessions are still there, and no lesser copy of one may stand in for it.
      if (known && isBusy(error)) now[path] = known;
    }
  }
  const sessions = Object.entries(now).flatMap(([path, { rows }]) =>
    sessionsAmong(rows, () => path).filter(({ size }) => size > 0),
  );
  const isSame = [...paths, ...Object.keys(before)].every((path) => now[path] === before[path]);
  return { sessions, problems, memo: isSame ? memo : now };
}

/** A session's records, a line each, all from one moment. */
export async function linesOf(row: Row, layout: DatabaseLayout): Promise<Uint8Array[]> {
  const { records } = await layout.tables();
  const found = readDatabase(row.path, (query) => records(query, row));
  if (found.length > 0) return found.flatMap((record) => [record, NEWLINE]);
  throw new SessionStoreError("not-found", `${row.path} has no session ${row.id}`, { path: row.locator });
}

export async function openRow(row: Row, layout: DatabaseLayout, adapter: TranscriptAdapter): Promise<OpenedSession> {
  const path = row.locator;
  const session = await adapter.convert(await linesOf(row, layout), { path });
  return { path, session, storedVersion: FORMAT_VERSION, source: adapter.name, compressed: false, close() {} };
}
