import { randomUUID } from "node:crypto";
import { describeOmitted } from "@baton/session-import";
import { handOff, type Notice, type Service, type SharePlan, sendShare, shareSession } from "@baton/session-service";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod/mini";
import type { HandedOff, PlannedShare } from "../shapes.ts";
import { exportedBytes } from "./exported-bytes.ts";

const handoffRequest = z.object({ to: z.string() });
const exportRequest = z.object({ format: z.enum(["html", "md", "jsonl", "txt"]), redact: z.optional(z.boolean()) });
const planRequest = z.object({ all: z.optional(z.boolean()), encrypt: z.optional(z.boolean()) });
const shareRequest = z.object({ plan: z.string() });

/** Each holds a whole page, and only the one in an open dialog is still wanted. */
const PLANS_KEPT = 4;

/** What writes or sends something. Each request names only the options that the app offers. */
export function actionRoutes(service: Service): Hono {
  const plans = new Map<string, SharePlan>();
  return new Hono()
    .post("/api/session/:agent/:id/handoff", async (context) => {
      const { to } = await bodyOf(context, handoffRequest);
      const warnings: string[] = [];
      const notify = (notice: Notice): void => void (notice.kind === "warning" && warnings.push(notice.message));
      const key = context.req.param();
      const options = { to, runPrograms: false, fromAnywhere: true };
      const { command, omitted } = await handOff({ ...service, notify }, key, options);
      return context.json({ command, omitted: describeOmitted(omitted), warnings } satisfies HandedOff);
    })
    .post("/api/session/:agent/:id/export", async (context) => {
      const options = await bodyOf(context, exportRequest);
      const key = context.req.param();
      const name = `baton-session-${key.id.replace(/[^\w-]/g, "").slice(0, 64)}.${options.format}`;
      return context.body(await exportedBytes(service, key, options), 200, {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": `attachment; filename="${name}"`,
      });
    })
    .post("/api/session/:agent/:id/share-plan", async (context) => {
      const options = await bodyOf(context, planRequest);
      // With the answer no, this only plans, and refuses a page that is too large to send.
      const plan = (await shareSession(service, context.req.param(), { ...options, confirm: () => false }))
        .plan as SharePlan;
      const id = randomUUID();
      plans.set(id, plan);
      for (const old of [...plans.keys()].slice(0, -PLANS_KEPT)) plans.delete(old);
      return context.json({ ...plan, id } satisfies PlannedShare);
    })
    .post("/api/session/:agent/:id/share", async (context) => {
      const { plan: id } = await bodyOf(context, shareRequest);
      const plan = plans.get(id);
      plans.delete(id);
      const outcome = plan && (await sendShare(service, plan));
      if (!outcome || outcome.cancelled)
        throw new HTTPException(409, {
          message: "That page is no longer held, so nothing was shared. This is what would go now.",
        });
      const { previewUrl, url, message } = outcome.share;
      return context.json({ link: previewUrl ?? url, message });
    });
}

async function bodyOf<Body>(context: Context, schema: z.ZodMiniType<Body>): Promise<Body> {
  const { data } = schema.safeParse(await context.req.json().catch(() => undefined));
  if (!data) throw new HTTPException(400, { message: "The request is not one that the app makes." });
  return data;
}
