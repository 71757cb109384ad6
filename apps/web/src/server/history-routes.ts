import { setTimeout as sleep } from "node:timers/promises";
import type { CatalogRow, Progress } from "@baton/session-catalog";
import {
  CHOOSABLE,
  type FindOptions,
  filterChoices,
  findSessions,
  handoffTargets,
  type Service,
  searchSessions,
  syncSessions,
} from "@baton/session-service";
import { Hono } from "hono";
import * as z from "zod/mini";
import { firstOfEach } from "../first-of-each.ts";
import type { Choices, Listing } from "../shapes.ts";
import { checked } from "./body-of.ts";
import { filtersOf } from "./filters-of.ts";
import { rowOf } from "./rows.ts";
import { countsTo, streamAnswer } from "./stream-answer.ts";

const MOST_ROWS = 10_000;
const MOST_VALUES = 300;
/** A first answer comes from memory. Looking at every file again waits until the user has stopped typing. */
const FRESH_LOOK_AFTER_MS = 400;

/** What lists and searches many sessions. */
export function historyRoutes(service: Service): Hono {
  return new Hono()
    .get("/api/choices", (context) =>
      streamAnswer<Choices>(context, async () => ({
        home: service.home,
        agents: service.agents.map(({ name }) => name),
        handoffTargets: handoffTargets(service),
        author: service.author,
      })),
    )
    .get("/api/choices/:filter", (context) =>
      streamAnswer(context, async () => {
        const name = checked(context.req.param("filter"), z.enum(CHOOSABLE));
        return (await filterChoices(service, name, filtersOf(context.req.query()))).slice(0, MOST_VALUES);
      }),
    )
    .get("/api/sessions", (context) =>
      streamAnswer<Listing>(context, async (report, signal) => {
        const { q, brief, ...params } = context.req.query();
        const limit = Math.min(Number(params.limit) || 50, MOST_ROWS);
        const list = (all: CatalogRow[]): Listing => {
          const { rows, counts } = firstOfEach(all, !brief);
          return { rows: rows.slice(0, limit).map(rowOf), total: all.length, hasMore: rows.length > limit, counts };
        };
        const onProgress = ({ rows, ...progress }: Progress<CatalogRow>): void =>
          report({ progress, answer: q?.trim() ? { rows: rows.map(rowOf), total: rows.length } : list(rows) });
        const ask = async (options: FindOptions): Promise<Listing> => {
          if (q?.trim()) {
            const found = await searchSessions(service, q, { ...options, limit, typing: true });
            return { ...found, rows: found.rows.map(rowOf), hasMore: found.total > found.rows.length };
          }
          const found = await findSessions(service, options);
          return { ...found, ...list(found.rows) };
        };
        const filters = { ...filtersOf(params), signal };
        report({ answer: await ask({ ...filters, allowStale: true, onProgress }) });
        await sleep(FRESH_LOOK_AFTER_MS, undefined, { signal });
        // Its progress would put a part of the list in place of the whole one that is being read.
        return ask(filters);
      }),
    )
    .get("/api/index", (context) =>
      streamAnswer(context, (report, signal) => syncSessions(service, { onProgress: countsTo(report), signal })),
    );
}
