import { setTimeout as sleep } from "node:timers/promises";
import type { CatalogRow, Listing as Found, Progress } from "@baton/session-catalog";
import {
  type Filters,
  type FindOptions,
  findSessions,
  handoffTargets,
  type Service,
  searchSessions,
  syncSessions,
  type UsageReport,
  usageReporter,
} from "@baton/session-service";
import { Hono } from "hono";
import type { Choices, Listing, Update, Usage, UsageRow } from "../shapes.ts";
import { rowOf } from "./rows.ts";
import { streamAnswer } from "./stream-answer.ts";

const MOST_ROWS = 10_000;
/** A first answer comes from memory. Looking at every file again waits until the user has stopped typing. */
const FRESH_LOOK_AFTER_MS = 400;

/** What looks at many sessions. Unless a project is named, that is all of them. */
export function historyRoutes(service: Service): Hono {
  return new Hono()
    .get("/api/choices", (context) =>
      streamAnswer<Choices>(context, async () => ({
        home: service.home,
        agents: service.agents.map(({ name }) => name),
        handoffTargets: handoffTargets(service),
      })),
    )
    .get("/api/sessions", (context) =>
      streamAnswer<Listing>(context, async (report, signal) => {
        const { q, limit, ...params } = context.req.query();
        const onProgress = ({ rows, ...progress }: Progress<CatalogRow>): void =>
          report({ progress, answer: { rows: rows.map(rowOf), total: rows.length } });
        const filters = { ...filtersOf(params), limit: Math.min(Number(limit) || 50, MOST_ROWS), signal };
        const ask = async (options: FindOptions): Promise<Listing> => {
          const found: Found = await (q?.trim()
            ? searchSessions(service, q, { ...options, typing: true })
            : findSessions(service, options));
          return { rows: found.rows.map(rowOf), total: found.total, problems: found.problems, damaged: found.damaged };
        };
        report({ answer: await ask({ ...filters, allowStale: true, onProgress }) });
        await sleep(FRESH_LOOK_AFTER_MS, undefined, { signal });
        // Its progress would put a part of the list in place of the whole one that is being read.
        return ask(filters);
      }),
    )
    .get("/api/index", (context) =>
      streamAnswer(context, (report, signal) => syncSessions(service, { onProgress: countsTo(report), signal })),
    )
    .get("/api/usage", (context) =>
      streamAnswer<Usage>(context, async (report, signal) => {
        const options = { ...filtersOf(context.req.query()), onProgress: countsTo(report), signal };
        const reportBy = await usageReporter(service, options);
        const [day, project, model] = [reportBy("day"), reportBy("project"), reportBy("model")];
        const rowsOf = ({ rows }: UsageReport): UsageRow[] => rows.map((row) => ({ key: row.key, ...amountOf(row) }));
        const { estimated, unpriced } = day.total;
        return {
          day: rowsOf(day),
          project: rowsOf(project),
          model: rowsOf(model),
          total: amountOf(day.total),
          estimated,
          unpriced,
          problems: day.problems,
        };
      }),
    );
}

function filtersOf({ project, source, since, until, model, gitBranch, pr, file }: Record<string, string>): Filters {
  return { project: project || undefined, all: true, source, since, until, model, gitBranch, pr, file };
}

const countsTo =
  (report: (update: Update<never>) => void) =>
  ({ done, total }: Progress<unknown>): void =>
    report({ progress: { done, total } });

function amountOf({ input, output, cacheRead, cacheWrite, cost }: UsageReport["total"]): Omit<UsageRow, "key"> {
  return { tokens: input + output + cacheRead + cacheWrite, cost: cost ?? 0 };
}
