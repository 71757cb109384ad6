import type { CatalogRow, Match } from "@baton/session-catalog";
import type { Row } from "../shapes.ts";

export function rowOf(row: CatalogRow & Partial<Match>): Row {
  const { source: agent, id, title, project, messageCount, starred, hidden, archived, author, hits, missing } = row;
  const damaged = row.damage !== undefined || row.problemCount > 0;
  const about = { modified: row.modified.toISOString(), damaged, isFetched: row.team && true };
  return { agent, id, title, project, messageCount, starred, hidden, archived, author, hits, missing, ...about };
}
