import type { Hit } from "@baton/session-catalog";
import { planResume, type Ref, type ResumePlan, restoreSessions } from "@baton/session-service";
import type { SessionOptions } from "../args/session-options.ts";
import type { Host } from "../host.ts";
import type { Choice } from "../ui/ui.ts";

type Way = "baton" | "restore" | "same agent" | "other agent";

const IN_BATON: Choice<Way> = { label: "Open it in Baton", value: "baton" };

/**
 * Carries a session on in its own agent, and asks a person what to do where that cannot be. `hit` is where a search
 * found it. False if they backed out.
 */
export async function goBackIn(host: Host, ref: Ref, options: SessionOptions, hit?: Hit): Promise<boolean> {
  const plan = await planResume(host, ref);
  if (plan.kind === "agent") {
    for (const note of plan.notes) host.ui.note(note);
    const { runInTerminal } = await import("../run-in-terminal.ts");
    await runInTerminal([plan.words], plan.cwd);
    return true;
  }
  const way = plan.kind === "baton" ? "baton" : await askForWay(plan);
  if (way === "baton") {
    const { runSession } = await import("../startup/run-session.ts");
    await runSession(
      host,
      { ...options, resume: plan.ref },
      { match: hit && typeof ref === "object" ? { key: ref, hit } : undefined },
    );
    return true;
  }
  if (way === "restore") {
    return (await restore(host, plan)) ? goBackIn(host, { agent: plan.source, id: plan.id }, options, hit) : true;
  }
  const { askForTarget } = await import("../tui/questions-only.ts");
  const to = way === "other agent" ? await askForTarget(host) : way && plan.source;
  if (!to) return false;
  const { handOffAndReport } = await import("../handoff/hand-off-and-report.ts");
  await handOffAndReport(host, plan.ref, { to, run: way === "same agent" });
  return true;
}

async function askForWay(plan: ResumePlan): Promise<Way | undefined> {
  const { chooseInNewScreen } = await import("../tui/questions-only.ts");
  const { label } = plan;
  if (plan.kind !== "blocked") {
    const restoring: Choice<Way> = { label: `Restore it, and resume it in ${label}`, value: "restore" };
    return chooseInNewScreen("Only an archive has this session.", [restoring, IN_BATON]);
  }
  const anew: Choice<Way> = { label: `Hand off to a new session of ${label}, and run it`, value: "same agent" };
  return chooseInNewScreen(plan.reason, [
    ...(plan.takesHandoff ? [anew] : []),
    { label: "Hand off to another agent", value: "other agent" },
    IN_BATON,
  ]);
}

/** False, and said why, if the agent does not have all of it afterwards. */
async function restore(host: Host, { ref }: ResumePlan): Promise<boolean> {
  const { describeRestored, isWhole, reportTrouble } = await import("../ui/restore-report.ts");
  const sessions = await restoreSessions(host, ref);
  for (const session of sessions) {
    reportTrouble(host.ui, session);
    for (const line of describeRestored(session)) host.ui.note(line);
  }
  return sessions.length > 0 && sessions.every((session) => isWhole(session) && session.commands.length === 0);
}
