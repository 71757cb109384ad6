import { describeSession, type Service, sessionStamp } from "@baton/session-service";
import type { SessionKey } from "@baton/session-store";
import { Hono } from "hono";
import type { SessionFacts } from "../shapes.ts";
import { exportedBytes } from "./exported-bytes.ts";
import { locate, type SessionName } from "./locate.ts";
import { pageUrl, sendPage } from "./pages.ts";
import { rowOf } from "./rows.ts";
import { streamAnswer } from "./stream-answer.ts";

interface Watched {
  key: Required<SessionKey>;
  stamp: string;
}

/** What reads one session. */
export function sessionRoutes(service: Service, token: string): Hono {
  // An open session is asked after every moment, which must not cost a look at all the others.
  const watched = new Map<string, Required<SessionKey>>();
  const labelOf = ({ agent, id }: SessionName): string => `${agent} ${id}`;
  async function locateAnew(name: SessionName): Promise<Watched> {
    const key = await locate(service, name);
    watched.set(labelOf(name), key);
    return { key, stamp: (await sessionStamp(service, key)) ?? "" };
  }
  async function watch(name: SessionName): Promise<Watched> {
    const key = watched.get(labelOf(name));
    const stamp = key && (await sessionStamp(service, key));
    return stamp ? { key, stamp } : locateAnew(name);
  }

  return new Hono()
    .get("/api/session/:agent/:id/stamp", async (context) => context.text((await watch(context.req.param())).stamp))
    .get("/api/session/:agent/:id", (context) =>
      streamAnswer<SessionFacts>(context, async () => {
        const name = context.req.param();
        // A file that is still there may no longer be what stands for the session.
        const { key, stamp } = await locateAnew(name);
        const { row, parent, children, ...facts } = await describeSession(service, key);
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
