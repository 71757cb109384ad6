import type { CatalogRow, SessionUsage } from "@baton/session-catalog";
import { counted } from "@baton/session-format";
import type { FindOptions } from "../find/list-sessions.ts";
import { sessionFilter } from "../find/session-filter.ts";
import { localDay } from "../local-time.ts";
import { PARTS, type Service } from "../service.ts";
import { promptSteps } from "./price-list.ts";
import { costAdder, modelName } from "./prices.ts";
import type { Group, UsageReport, UsageRow } from "./usage-report.ts";

type Priced = SessionUsage["charges"][number];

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
  source: ({ source }) => source,
  session: (_, { id }) => id,
  author: (_, { author = "" }) => author,
};

export interface UsageReporter {
  report(by: Group, limit?: number): UsageReport;
  /** The sessions that make up one row of a report, each with its part of it, the costliest first. */
  sessionsIn(by: Group, key: string): (UsageReport["total"] & { row: CatalogRow })[];
}

/** Reads the usage once, to be grouped in any number of ways. */
export async function usageReporter(service: Service, options: FindOptions<never>): Promise<UsageReporter> {
  // The members' other projects are not there, so the user's own would skew the comparison.
  const { all = !options.here && service.author === undefined, onProgress, signal } = options;
  const filter = sessionFilter(service, { ...options, all });
  const usage = await service[PARTS].catalog.usage({ ...filter, promptSteps: await promptSteps(), onProgress, signal });
  const { rows: sessions, problems, damaged, withoutUsage } = usage;
  const everything = sessions.flatMap(({ charges }) => charges);
  const costOf = await costAdder(everything);
  const sum = (charges: Priced[]): UsageReport["total"] => {
    const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    for (const kind of ["input", "output", "cacheRead", "cacheWrite"] as const)
      for (const charge of charges) tokens[kind] += charge[kind];
    return { ...tokens, ...costOf(charges) };
  };
  const unrecorded = service.agents.flatMap(({ name, label = name, omitsUsage }) => {
    const [some, none] = [sessions, withoutUsage].map((rows) => rows.filter(({ source }) => source === name).length);
    if (!omitsUsage || !(some || none)) return [];
    const part = `${label} records the usage of only some replies, and the others are not counted`;
    if (some) return none ? `${part}; ${counted(none, "session")} had none.` : `${part}.`;
    return `${label} recorded no usage for ${counted(none ?? 0, "session")}.`;
  });
  let total: UsageReport["total"] | undefined;
  const sessionsIn: UsageReporter["sessionsIn"] = (by, key) =>
    sessions
      .flatMap((row) => {
        const charges = row.charges.filter((charge) => KEYS[by](charge, row) === key);
        return charges.length > 0 ? { row, ...sum(charges) } : [];
      })
      .sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0));
  const report: UsageReporter["report"] = (by, limit) => {
    const groups = new Map<string, { key: string; session: SessionUsage; charges: Priced[] }>();
    for (const session of sessions) {
      for (const charge of session.charges) {
        const key = KEYS[by](charge, session);
        // Two sessions can have one id.
        const name = by === "session" ? session.path : key;
        if (!groups.get(name)?.charges.push(charge)) groups.set(name, { key, session, charges: [charge] });
      }
    }
    const rows = [...groups.values()].map(({ key, session, charges }): UsageRow => {
      const { title, project, author } = session;
      const source = charges.find((one) => one.source !== "baton")?.source ?? "baton";
      return { key, ...sum(charges), ...(by === "session" && { title, source, project, author }) };
    });
    const isPeriod = by === "day" || by === "week" || by === "month";
    rows.sort((a, b) => (isPeriod ? 0 : (b.cost ?? 0) - (a.cost ?? 0)) || (a.key < b.key ? -1 : 1));
    const kept = limit === undefined ? rows : isPeriod ? rows.slice(-limit) : rows.slice(0, limit);
    total ??= sum(everything);
    return { rows: kept, total, unrecorded, problems, damaged };
  };
  return { report, sessionsIn };
}
