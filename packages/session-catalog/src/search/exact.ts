import type { CatalogRow, Hit, Match, SearchOptions } from "../row.ts";
import { isShareable, type Passage, passagesIn, sessionOf } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import type { Copies } from "./copies.ts";
import { filterTest } from "./filter.ts";
import { Needle } from "./needle.ts";

type Candidate = [id: number, first: number];

/** The first `limit` of the rows that hold `text` in any letter case, each with its first match that is not among `copies`. */
export function exactMatches(
  database: Database,
  rows: IndexedRow[],
  text: string,
  { limit = Infinity, mask, shareable }: Pick<SearchOptions, "limit" | "mask" | "shareable">,
  copies?: Copies,
): (CatalogRow & Match)[] {
  const needle = new Needle(text);
  const { sql, values } = filterTest(text);
  const candidates = new Map<number, Candidate[]>();
  const query = `SELECT json_group_array(json_array(id, first)) FROM filters WHERE ${sql}`;
  for (const candidate of database.json<Candidate[]>(query, ...values)) {
    if (shareable && !isShareable(candidate[0])) continue;
    const session = sessionOf(candidate[0]);
    if (!candidates.get(session)?.push(candidate)) candidates.set(session, [candidate]);
  }

  const found: (CatalogRow & Match)[] = [];
  for (const { row, sessions, subagents, firstEntryId } of rows) {
    if (found.length >= limit) break;
    let match: Passage | undefined;
    for (const { id } of sessions)
      match ??= firstMatch(database, candidates.get(id) ?? [], needle, copies?.ownFrom.get(id));
    const entryId = match?.entryId ?? firstEntryId;
    for (const { id } of subagents) match ??= firstMatch(database, candidates.get(id) ?? [], needle);
    if (!match && copies?.titled.has(row)) continue;
    const { role = "title", text: matched = row.title.normalize() } = match ?? {};
    const snippet = needle.snippetOf(mask?.(matched, row) ?? matched);
    if (snippet === undefined) continue;
    const start = snippet.indexOf(text);
    const marks: Hit["marks"] = start === -1 ? [] : [[start, start + text.length]];
    found.push({ ...row, hits: [{ entryId, role, snippet, marks }], missing: [] });
  }
  return found;
}

/** Blocks of different kinds overlap, so a later block can hold an earlier match. */
function firstMatch(database: Database, candidates: Candidate[], needle: Needle, from = 0): Passage | undefined {
  let best: Passage | undefined;
  for (const [id, first] of candidates.sort((a, b) => a[1] - b[1])) {
    if (best && first > best.position) break;
    const match = passagesIn(database, id).find((passage) => passage.position >= from && needle.isIn(passage.text));
    if (match && (!best || (match.position - best.position || match.order - best.order) < 0)) best = match;
  }
  return best;
}
