import { randomUUID } from "node:crypto";
import { findShares, plannedPage, type Service, type SharePlan, sendShare, shareSession } from "@baton/session-service";
import type { Share } from "@baton/session-share";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod/mini";
import type { PlannedShare, SharedPage } from "../shapes.ts";
import { bodyOf } from "./body-of.ts";
import { locate } from "./locate.ts";
import { pageUrl, sendPage } from "./pages.ts";
import { streamAnswer } from "./stream-answer.ts";

const planRequest = z.object({ all: z.optional(z.boolean()), encrypt: z.optional(z.boolean()) });
const shareRequest = z.object({ plan: z.string() });

interface Held {
  plan: SharePlan;
  /** Made with the plan, since a cancel can overtake the request that it is for. */
  cancel: AbortController;
  isSent?: boolean;
}

/** Each holds a whole page, and only the one in an open dialog is still wanted. */
const PLANS_KEPT = 4;

/** Plans a share, shows its page, and sends that very page. */
export function shareRoutes(service: Service, token: string): Hono {
  const plans = new Map<string, Held>();
  function held(id: string): Held {
    const found = plans.get(id);
    if (found && !found.isSent) return found;
    const message = "That page is no longer held, so nothing was shared. This is what would go now.";
    throw new HTTPException(409, { message });
  }

  return new Hono()
    .get("/api/session/:agent/:id/shares", (context) =>
      streamAnswer(context, async () =>
        (await findShares(service)).filter(({ sessionId }) => sessionId === context.req.param("id")).map(sharedPage),
      ),
    )
    .post("/api/session/:agent/:id/share-plan", async (context) => {
      const options = await bodyOf(context, planRequest);
      const key = await locate(service, context.req.param());
      // With the answer no, this only plans, and refuses a page that is too large to send.
      const plan = (await shareSession(service, key, { ...options, confirm: () => false })).plan as SharePlan;
      const id = randomUUID();
      plans.set(id, { plan, cancel: new AbortController() });
      for (const old of [...plans.keys()].slice(0, -PLANS_KEPT)) plans.delete(old);
      return context.json({ ...plan, id, pageUrl: pageUrl(token, id) } satisfies PlannedShare);
    })
    .get("/page/:plan", (context) =>
      sendPage(context, new Blob([Buffer.from(plannedPage(held(context.req.param("plan")).plan))]).stream()),
    )
    .post("/api/session/:agent/:id/share", async (context) => {
      const found = held((await bodyOf(context, shareRequest)).plan);
      found.isSent = true;
      // Closing or reloading the tab cancels too.
      const signal = AbortSignal.any([found.cancel.signal, context.req.raw.signal]);
      const outcome = await sendShare(service, found.plan, { signal });
      // After a cancel, the answer waits until it is known whether the page went.
      const shared = outcome.cancelled ? await outcome.madeAnyway : outcome;
      return context.json(shared ? { ...sharedPage(shared.share), warning: shared.notRecorded?.message } : null);
    })
    .post("/api/session/:agent/:id/share-cancel", async (context) => {
      plans.get((await bodyOf(context, shareRequest)).plan)?.cancel.abort();
      return context.json(null);
    });
}

function sharedPage({ id, sharedAt, url, previewUrl, fragment, message, gist }: Share): SharedPage {
  const link = previewUrl ?? url;
  const key = fragment && !link?.includes(fragment) ? fragment : undefined;
  return { id, sharedAt, link, key, message, isGist: gist !== undefined };
}
