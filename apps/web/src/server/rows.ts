import type { CatalogRow, Match } from "@baton/session-catalog";
import type { Row } from "../shapes.ts";

export function rowOf(row: CatalogRow & Partial<Match>): Row {
  const { source: agent, id, title, project, messageCount, hits, missing } = row;
  const damaged = row.damage !== undefined || row.problemCount > 0;
  return { agent, id, title, project, modified: row.modified.toISOString(), messageCount, damaged, hits, missing };
}
