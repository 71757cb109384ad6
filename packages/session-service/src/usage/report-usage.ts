import type { Listing, SessionUsage } from "@baton/session-catalog";
import type { Cost } from "@baton/session-format";
import { SessionServiceError } from "../errors.ts";
import type { FindOptions } from "../find/list-sessions.ts";
import { sessionFilter } from "../find/session-filter.ts";
import type { Service } from "../service.ts";
import { costAdder, modelName, type Priced } from "./prices.ts";

export const USAGE_GROUPS = ["day", "week", "month", "project", "model", "source", "session"] as const;

type Group = (typeof USAGE_GROUPS)[number];

/** Every project counts, unless `here` is set or `all` is false. `limit` keeps the latest periods, or the costliest rows. */
export interface UsageOptions extends FindOptions<never> {
  /** By default "day". */
  by?: Group;
}

export interface UsageRow extends Cost {
  /** A local day (for a week its Monday), a month, a folder, a model, an agent or a session's id. */
  key: string;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Only by session, as are `source` and `project`. */
  title?: string;
  source?: string;
  project?: string;
}

export interface UsageReport extends Pick<Listing<unknown>, "unread" | "bypassed"> {
  /** Periods in order of time; anything else, the costliest first. */
  rows: UsageRow[];
  /** Of all rows, also those beyond `limit`. */
  total: Omit<UsageRow, "key">;
}

const KEYS: Record<Group, (charge: Priced, session: SessionUsage) => string> = {
  day: ({ time }) => localDay(new Date(time)),
  week({ time }) {
    const date = new Date(time);
    date.setDate(date.getDate() - ((date.getDay() + 6) % 7));
    return localDay(date);
  },
  month: ({ time }) => localDay(new Date(time)).slice(0, -3),
  project: (_, { project }) => project || "(unknown folder)",
  model: modelName,
  source: (_, { source }) => source,
  session: (_, { id }) => id,
};

/** Tokens and cost over every agent's sessions. */
export async function reportUsage(service: Service, options: UsageOptions = {}): Promise<UsageReport> {
  const { by = "day", limit, all = !options.here, onProgress, signal } = options;
  if (!USAGE_GROUPS.includes(by)) {
    throw new SessionServiceError("bad-options", `Usage can be grouped by ${USAGE_GROUPS.join(", ")}, not by ${by}.`);
  }
  const filter = sessionFilter(service, { ...options, all });
  const { rows: sessions, unread, bypassed } = await service.catalog.usage({ ...filter, onProgress, signal });
  const groups = new Map<string, { session: SessionUsage; charges: Priced[] }>();
  for (const session of sessions) {
    for (const charge of session.charges) {
      const key = KEYS[by](charge, session);
      if (!groups.get(key)?.charges.push(charge)) groups.set(key, { session, charges: [charge] });
    }
  }
  const everything = sessions.flatMap(({ charges }) => charges);
  const costOf = await costAdder(everything);
  const sum = (charges: Priced[]): UsageReport["total"] => {
    const [input, output, cacheRead, cacheWrite] = (["input", "output", "cacheRead", "cacheWrite"] as const).map(
      (kind) => charges.reduce((total, charge) => total + charge[kind], 0),
    ) as [number, number, number, number];
    return { input, output, cacheRead, cacheWrite, ...costOf(charges) };
  };
  const rows = [...groups].map(([key, { session, charges }]): UsageRow => {
    const { title, source, project } = session;
    return { key, ...sum(charges), ...(by === "session" && { title, source, project }) };
  });
  const isPeriod = by === "day" || by === "week" || by === "month";
  rows.sort((a, b) => (isPeriod ? 0 : (b.cost ?? 0) - (a.cost ?? 0)) || (a.key < b.key ? -1 : 1));
  const kept = limit === undefined ? rows : isPeriod ? rows.slice(-limit) : rows.slice(0, limit);
  return { rows: kept, total: sum(everything), unread, bypassed };
}

function localDay(date: Date): string {
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, "0")).join("-");
}
