import { describeOmitted } from "@baton/session-import";
import { handOff, markSession, type Notice, planResume, type Service } from "@baton/session-service";
import { Hono } from "hono";
import * as z from "zod/mini";
import type { HandedOff, Resumption } from "../shapes.ts";
import { bodyOf } from "./body-of.ts";
import { exportedBytes } from "./exported-bytes.ts";
import { locate } from "./locate.ts";
import { streamAnswer } from "./stream-answer.ts";

const flag = z.optional(z.boolean());
const handoffRequest = z.object({ to: z.string() });
const exportRequest = z.object({ format: z.enum(["html", "md", "jsonl", "txt"]), redact: flag, branch: flag });
const marksRequest = z.object({ name: z.optional(z.string()), starred: flag, hidden: flag });

/** The app starts no program, and its commands are for a terminal in any folder. */
const FOR_A_TERMINAL = { runPrograms: false, fromAnywhere: true };
const IN_ARCHIVE = "Only an archive has this session. The command restores it first.";

/** What can be done with a session, apart from sharing it. */
export function actionRoutes(service: Service): Hono {
  // By session. For some agents the command also does the import, and nothing else remembers it.
  const handoffs = new Map<string, HandedOff[]>();
  return new Hono()
    .get("/api/session/:agent/:id/resume", (context) =>
      streamAnswer<Resumption>(context, async () => {
        const plan = await planResume(service, await locate(service, context.req.param()), FOR_A_TERMINAL);
        const notes = "notes" in plan ? plan.notes : "reason" in plan ? [plan.reason] : [];
        return { command: plan.command, notes: plan.kind === "archived" ? [IN_ARCHIVE] : notes };
      }),
    )
    .get("/api/session/:agent/:id/handoffs", (context) =>
      streamAnswer(context, async () => handoffs.get(JSON.stringify(context.req.param())) ?? []),
    )
    .post("/api/session/:agent/:id/handoff", async (context) => {
      const { to } = await bodyOf(context, handoffRequest);
      const notes: string[] = [];
      const notify = (notice: Notice): void => void (notice.kind === "warning" && notes.push(notice.message));
      const name = context.req.param();
      const key = await locate(service, name);
      const { command, omitted } = await handOff({ ...service, notify }, key, { to, ...FOR_A_TERMINAL });
      const made: HandedOff = { to, command, notes: notes.concat(describeOmitted(omitted) || []) };
      handoffs.set(JSON.stringify(name), [made, ...(handoffs.get(JSON.stringify(name)) ?? [])]);
      return context.json(made);
    })
    .post("/api/session/:agent/:id/marks", async (context) => {
      const marks = await bodyOf(context, marksRequest);
      await markSession(service, await locate(service, context.req.param()), marks);
      return context.json(marks);
    })
    .post("/api/session/:agent/:id/export", async (context) => {
      const options = await bodyOf(context, exportRequest);
      const key = await locate(service, context.req.param());
      const name = `baton-session-${key.id.replace(/[^\w-]/g, "").slice(0, 64)}.${options.format}`;
      return context.body(await exportedBytes(service, key, options), 200, {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": `attachment; filename="${name}"`,
      });
    });
}
