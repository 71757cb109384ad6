import { describeSession, type Service, sessionStamp } from "@baton/session-service";
import type { SessionKey } from "@baton/session-store";
import { Hono } from "hono";
import type { SessionFacts } from "../shapes.ts";
import { exportedBytes } from "./exported-bytes.ts";
import { locate, type SessionName } from "./locate.ts";
import { pageUrl, sendPage } from "./pages.ts";
import { rowOf } from "./rows.ts";
import { streamAnswer } from "./stream-answer.ts";

/** What reads one session. */
export function sessionRoutes(service: Service, token: string): Hono {
  // An open session is asked after every moment, which must not cost a look at all the others.
  const watched = new Map<string, Required<SessionKey>>();
  async function watch(name: SessionName): Promise<{ key: Required<SessionKey>; stamp: string }> {
    const label = `${name.agent} ${name.id}`;
    const known = watched.get(label);
    const stamp = known && (await sessionStamp(service, known));
    if (stamp) return { key: known, stamp };
    const key = await locate(service, name);
    watched.set(label, key);
    return { key, stamp: (await sessionStamp(service, key)) ?? "" };
  }

  return new Hono()
    .get("/api/session/:agent/:id/stamp", async (context) => context.text((await watch(context.req.param())).stamp))
    .get("/api/session/:agent/:id", (context) =>
      streamAnswer<SessionFacts>(context, async () => {
        const name = context.req.param();
        const { key, stamp } = await watch(name);
        const { row, parent, children, ...facts } = await describeSession(service, key).catch(async (error) => {
          // If it is no longer listed, this says why.
          await locate(service, name);
          throw error;
        });
        return {
          ...facts,
          row: rowOf(row),
          cwd: row.cwd,
          place: key.locator,
          parent: parent && rowOf(parent),
          children: children.map(rowOf),
          stamp,
          pageUrl: pageUrl(token, name.agent, name.id),
        };
      }),
    )
    .get("/page/:agent/:id", async (context) => {
      const { key } = await watch(context.req.param());
      // The preview of an export.
      const [redact, branch] = ["redact", "branch"].map((name) => context.req.query(name) === "true");
      return sendPage(context, await exportedBytes(service, key, { format: "html", redact, branch }));
    });
}
