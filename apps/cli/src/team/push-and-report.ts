import { describeProblem } from "@baton/session-import";
import { type PlannedSession, type PushPlan, planTeamPush, sendTeamPush } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { printJson } from "../ui/json.ts";
import { withLoggedProgress } from "../ui/scan-progress.ts";
import { shortIds } from "../ui/session-rows.ts";
import { counted, sizeInWords, unbroken } from "../ui/wording.ts";

export interface PushFlags {
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

export async function pushAndReport(
  host: Host,
  ref: string | undefined,
  { dryRun, yes, json }: PushFlags,
): Promise<void> {
  const { ui } = host;
  const plan = await withLoggedProgress((onProgress) => planTeamPush(host, { ref, onProgress }));
  const asks = plan.sessions.length > 0 && !yes && !dryRun;
  // With a question to come, the plan must be seen wherever the output goes.
  ui[asks || json ? "note" : "print"](describePush(plan));
  for (const problem of plan.problems) ui.error(describeProblem(problem));
  if (asks && !ui.canAsk) throw new CliError("Nothing was pushed. With no terminal to ask, add --yes.");
  if (asks && !(await ui.confirm("Push them? [y/N]"))) throw new CliError("Nothing was pushed");
  const pushed = dryRun ? [] : await sendTeamPush(host, plan);
  if (json) printJson(ui, { ...plan, pushed: pushed.length });
  else if (!dryRun && plan.sessions.length > 0) ui.print(`Pushed ${counted(pushed.length, "session")}.`);
}

function describePush({ url, role, sessions, unchanged, heldBack }: PushPlan): string {
  const shortId = shortIds([...sessions, ...heldBack]);
  const total = (of: (session: PlannedSession) => number): number => sessions.reduce((sum, one) => sum + of(one), 0);
  const images = total(({ images }) => images);
  const going = [
    `To push to ${url} as ${role}: ${counted(sessions.length, "session")}, ${sizeInWords(total(({ bytes }) => bytes))}`,
    ...sessions.flatMap(({ id, source, messages, title, replaces, findings }) => [
      unbroken(`  ${shortId(id)}  ${source}  ${counted(messages, "msg")}  ${replaces ? "[replaces] " : ""}${title}`),
      ...(findings.length > 0 ? [`    masked: ${[...new Set(findings.map(({ kind }) => kind))].join(", ")}`] : []),
    ]),
    `Every member can read all of them. Masking is best effort${images > 0 ? `, and does not look at the ${counted(images, "image")}` : ""}.`,
  ];
  return [
    ...(sessions.length > 0 ? going : [`Nothing new to push. The team has ${counted(unchanged, "session")} of these.`]),
    ...heldBack.map(
      ({ id, reason }) =>
        `Held back ${shortId(id)}: ${reason}. To send it: baton team push ${platform.shellWord(shortId(id))}`,
    ),
  ].join("\n");
}
