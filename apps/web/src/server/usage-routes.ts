import { type Service, USAGE_GROUPS, type UsageReport, usageReporter } from "@baton/session-service";
import { Hono } from "hono";
import * as z from "zod/mini";
import type { Amount, Listing, Usage, UsageGroup, UsageRow } from "../shapes.ts";
import { checked } from "./body-of.ts";
import { filtersOf } from "./filters-of.ts";
import { rowOf } from "./rows.ts";
import { countsTo, streamAnswer } from "./stream-answer.ts";

const barRequest = z.object({ by: z.enum(USAGE_GROUPS), key: z.string() });

export function usageRoutes(service: Service): Hono {
  // The members' other projects are not there, so with a team only this repository compares.
  const scope = { all: service.author === undefined };
  return new Hono()
    .get("/api/usage", (context) =>
      streamAnswer<Usage>(context, async (report, signal) => {
        const options = { ...filtersOf(context.req.query()), ...scope, onProgress: countsTo(report), signal };
        const reporter = await usageReporter(service, options);
        const rowsBy = (by: UsageGroup): UsageRow[] =>
          reporter.report(by).rows.map((row) => ({ key: row.key, ...amountOf(row) }));
        const { total, unrecorded, problems } = reporter.report("source");
        return {
          day: rowsBy("day"),
          project: rowsBy("project"),
          model: rowsBy("model"),
          source: rowsBy("source"),
          author: service.author === undefined ? [] : rowsBy("author"),
          total: amountOf(total),
          estimated: total.estimated,
          unpriced: total.unpriced,
          unrecorded,
          problems,
        };
      }),
    )
    .get("/api/usage/bar", (context) =>
      streamAnswer<Listing>(context, async (report, signal) => {
        const { by, key } = checked(context.req.query(), barRequest);
        const options = { ...filtersOf(context.req.query()), ...scope, onProgress: countsTo(report), signal };
        const parts = (await usageReporter(service, options)).sessionsIn(by, key);
        return { rows: parts.map((part) => ({ ...rowOf(part.row), amount: amountOf(part) })), total: parts.length };
      }),
    );
}

function amountOf({ input, output, cacheRead, cacheWrite, cost }: UsageReport["total"]): Amount {
  return { tokens: input + output + cacheRead + cacheWrite, cost: cost ?? 0 };
}
