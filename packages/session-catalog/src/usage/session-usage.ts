import type { Charge } from "@baton/session-format";
import { bySeniority, type Placed } from "../lineage.ts";
import type { CatalogRow, SessionFilter } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";

export interface SessionUsage extends CatalogRow {
  /**
   * Sums of requests that have one price and fall on one day in every time zone. `promptTokens` is the size of the
   * largest, on which some prices depend.
   */
  charges: (Charge & { promptTokens: number })[];
}

/** Every time zone's midnight is on a quarter of an hour. */
const QUARTER_HOUR = 900_000;
/** The prompt sizes above which some provider charges more. */
const PRICE_STEPS = [32_000, 128_000, 200_000, 256_000, 272_000, 512_000];

const PROMPT = "(input + cacheRead + cacheWrite)";
const SUMS = `
  SELECT json_group_array(json_array(session, provider, model, time, i, o, r, w, h, cost, size)) FROM (
    SELECT session, provider, model, min(time) AS time, sum(input) AS i, sum(output) AS o, sum(cacheRead) AS r,
      sum(cacheWrite) AS w, sum(cacheWrite1h) AS h, sum(cost) AS cost, max(${PROMPT}) AS size
    FROM charges
    WHERE time >= ? AND time < ? AND rowid NOT IN (SELECT value FROM json_each(?))
    GROUP BY session, time / ${QUARTER_HOUR}, ${PRICE_STEPS.map((step) => `(${PROMPT} > ${step})`).join(" + ")},
      cost IS NULL, provider, model)`;

type Sum = [number, string, string, number, number, number, number, number, number, number | null, number];

export function usageOf(
  database: Database,
  rows: IndexedRow[],
  filter: Pick<SessionFilter, "since" | "until" | "model">,
): SessionUsage[] {
  const sessions = bySeniority(rows);
  const period = [+(filter.since ?? 0), +(filter.until ?? Number.MAX_SAFE_INTEGER)];
  const wanted = filter.model?.toLowerCase() ?? "";
  const charges = new Map(rows.map(({ row }) => [row, [] as SessionUsage["charges"]]));
  for (const sum of database.json<Sum[]>(SUMS, ...period, JSON.stringify(repeats(database, sessions)))) {
    const [session, provider, model, time, input, output, cacheRead, cacheWrite, cacheWrite1h, cost, size] = sum;
    const row = sessions.get(session)?.row;
    if (!row || !`${provider}/${model}`.toLowerCase().includes(wanted)) continue;
    const tokens = { input, output, cacheRead, cacheWrite, cacheWrite1h, promptTokens: size };
    charges.get(row)?.push({ provider, model, time, ...tokens, cost: cost ?? undefined });
  }
  return [...charges].flatMap(([row, charges]) => (charges.length > 0 ? { ...row, charges } : []));
}

type Twin = [rowid: number, session: number, response: number | null, likeness: number, tokens: number];

/** The rows that repeat another. The one that counts has the most tokens, as a copy may have been taken mid-reply. */
function repeats(database: Database, sessions: Map<number, Placed>): number[] {
  const shared = (column: string): string =>
    `${column} IN (SELECT ${column} FROM charges WHERE ${column} NOT NULL GROUP BY ${column} HAVING count(*) > 1)`;
  const sql = `SELECT json_group_array(json_array(rowid, session, response, likeness, ${PROMPT} + output))
    FROM charges WHERE ${shared("response")} OR ${shared("likeness")}`;
  const seniority = ([, session]: Twin): number => sessions.get(session)?.seniority ?? 0;
  const twins = database.json<Twin[]>(sql).filter(([, session]) => sessions.has(session));
  const responses = new Set<number | null>();
  const likenesses = new Map<number, Twin>();
  const repeated: number[] = [];
  for (const twin of twins.sort((a, b) => b[4] - a[4] || seniority(a) - seniority(b))) {
    const [rowid, session, response, likeness] = twin;
    const like = likenesses.get(likeness);
    const isCopy = like && like[1] !== session && (response === null || like[2] === null);
    if (isCopy || (response !== null && responses.has(response))) repeated.push(rowid);
    responses.add(response);
    if (!like) likenesses.set(likeness, twin);
  }
  return repeated;
}
