import type { HistoryRow, RankedRow } from "@baton/session-catalog";
import type { SessionKey } from "@baton/session-import";
import type { Service } from "@baton/session-service";
import { HTTPException } from "hono/http-exception";
import type { Row, SessionName } from "../shapes.ts";

/** The browser gets no locator, and so has none to send back. */
export function rowOf(row: HistoryRow & Partial<RankedRow>): Row {
  const { source: agent, id, title, project, messageCount, hits, missing } = row;
  const damaged = row.damage !== undefined || row.problemCount > 0;
  return { agent, id, title, project, modified: row.modified.toISOString(), messageCount, damaged, hits, missing };
}

/** Only a session that the catalog lists can be named, so no request reaches any other file. */
export async function keyOf({ catalog }: Service, { agent, id }: SessionName): Promise<SessionKey> {
  const row = (await catalog.find(id, { source: agent })).find((found) => found.id === id);
  if (!row) throw new HTTPException(404, { message: "There is no such session. Its agent may have deleted it." });
  return row.key;
}
