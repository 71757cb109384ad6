import type { Charge } from "@baton/session-format";
import { bySeniority, type Placed } from "../lineage.ts";
import type { CatalogRow, SessionFilter } from "../row.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";

export interface SessionUsage extends CatalogRow {
  /** Its requests, or sums of them: see `promptSteps`. `source` is the agent that made them. */
  charges: (Charge & { promptTokens: number; source: string })[];
}

export interface UsageFilter extends SessionFilter {
  /**
   * Every prompt size above which some price changes. With these, requests that have one price and fall on one day in
   * every time zone come as one sum, which is quicker.
   */
  promptSteps?: readonly number[];
}

/** Every time zone's midnight is on a quarter of an hour. */
const QUARTER_HOUR = 900_000;

const sums = (priceBand: string): string => `
  SELECT json_group_array(json_array(session, provider, model, time, i, o, r, w, h, cost, tier, size)) FROM (
    SELECT session, provider, model, min(time) AS time, sum(input) AS i, sum(output) AS o, sum(cacheRead) AS r,
      sum(cacheWrite) AS w, sum(cacheWrite1h) AS h, sum(cost) AS cost, tier, max(prompt) AS size
    FROM charges
    WHERE time >= ? AND time < ? AND rowid NOT IN (SELECT value FROM json_each(?))
    GROUP BY session, time / ${QUARTER_HOUR}, ${priceBand}, cost IS NULL, provider, model, tier)`;

type Sum = [
  number,
  string,
  string,
  number,
  number,
  number,
  number,
  number,
  number,
  number | null,
  string | null,
  number,
];

export function usageOf(
  database: Database,
  rows: IndexedRow[],
  filter: Pick<UsageFilter, "since" | "until" | "model" | "source" | "promptSteps">,
): SessionUsage[] {
  const sessions = bySeniority(rows);
  const period = [+(filter.since ?? 0), +(filter.until ?? Number.MAX_SAFE_INTEGER)];
  const wanted = filter.model?.toLowerCase() ?? "";
  const band =
    filter.promptSteps?.reduce((sql, step) => `${sql} + (prompt > ${Number(step)})`, "(prompt < 0)") ?? "rowid";
  const charges = new Map(rows.map(({ row }) => [row, [] as SessionUsage["charges"]]));
  for (const sum of database.json<Sum[]>(sums(band), ...period, JSON.stringify(repeats(database, sessions)))) {
    const [session, provider, model, time, input, output, cacheRead, cacheWrite, cacheWrite1h, cost, tier, size] = sum;
    const { row, source = "" } = sessions.get(session) ?? {};
    if (!row || source !== (filter.source ?? source) || !`${provider}/${model}`.toLowerCase().includes(wanted))
      continue;
    const tokens = { input, output, cacheRead, cacheWrite, cacheWrite1h, promptTokens: size };
    charges
      .get(row)
      ?.push({ source, provider, model, time, ...tokens, tier: tier ?? undefined, cost: cost ?? undefined });
  }
  return [...charges].flatMap(([row, charges]) => (charges.length > 0 ? { ...row, charges } : []));
}

type Twin = [rowid: number, session: number, response: number | null, likeness: number, tokens: number];

/** The rows that repeat another. The one that counts has the most tokens, as a copy may have been taken mid-reply. */
function repeats(database: Database, sessions: Map<number, Placed>): number[] {
  const shared = (column: string): string =>
    `${column} IN (SELECT ${column} FROM charges WHERE ${column} NOT NULL GROUP BY ${column} HAVING count(*) > 1)`;
  const sql = `SELECT json_group_array(json_array(rowid, session, response, likeness, input + cacheRead + cacheWrite + output))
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
