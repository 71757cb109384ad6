import { describeSession, locateSession, type Service, sessionStamp } from "@baton/session-service";
import type { SessionKey } from "@baton/session-store";
import { Hono } from "hono";
import type { SessionFacts, SessionName } from "../shapes.ts";
import { exportedBytes } from "./exported-bytes.ts";
import { tokenFor } from "./guard.ts";
import { rowOf } from "./rows.ts";
import { streamAnswer } from "./stream-answer.ts";

/** The page has no origin wherever it is opened, so a transcript could do nothing even if it ran a script. */
const PAGE_POLICY =
  "sandbox allow-scripts allow-downloads allow-modals allow-popups allow-popups-to-escape-sandbox; frame-ancestors 'self'";

const pagePath = ({ agent, id }: SessionName): string => `/page/${encodeURIComponent(agent)}/${encodeURIComponent(id)}`;

/** What reads one session. */
export function sessionRoutes(service: Service, token: string): Hono {
  // An open session is asked after every moment, which must not cost a look at all the others.
  const watched = new Map<string, Required<SessionKey>>();
  async function watch(name: SessionName): Promise<{ key: Required<SessionKey>; stamp: string }> {
    const known = watched.get(pagePath(name));
    const stamp = known && (await sessionStamp(service, known));
    if (stamp) return { key: known, stamp };
    const key = await locateSession(service, name);
    watched.set(pagePath(name), key);
    return { key, stamp: (await sessionStamp(service, key)) ?? "" };
  }

  return new Hono()
    .get("/api/session/:agent/:id/stamp", async (context) => context.text((await watch(context.req.param())).stamp))
    .get("/api/session/:agent/:id", (context) =>
      streamAnswer<SessionFacts>(context, async () => {
        const name = context.req.param();
        const { key, stamp } = await watch(name);
        const { row, parent, children, ...facts } = await describeSession(service, key);
        const pageUrl = `${pagePath(name)}?token=${tokenFor(token, new URL(pagePath(name), context.req.url).pathname)}`;
        return {
          ...facts,
          row: rowOf(row),
          parent: parent && rowOf(parent),
          children: children.map(rowOf),
          stamp,
          pageUrl,
        };
      }),
    )
    .get("/page/:agent/:id", async (context) => {
      const { key } = await watch(context.req.param());
      const page = await exportedBytes(service, key, { format: "html" });
      return context.body(page, 200, {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": PAGE_POLICY,
      });
    });
}
