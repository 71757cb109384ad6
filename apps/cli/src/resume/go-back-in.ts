import type { Hit } from "@baton/session-catalog";
import { type CaughtUp, planResume, type Ref, type ResumePlan } from "@baton/session-service";
import type { SessionOptions } from "../args/session-options.ts";
import type { Host } from "../host.ts";
import type { Choice } from "../ui/ui.ts";
import { catchUpAndReport } from "./catch-up-and-report.ts";
import { openInBaton } from "./open-in-baton.ts";

type Way = "baton" | "same agent" | "other agent";

/**
 * Carries a session on in its own agent, restored first if an archive has more of it, and asks a person what to do
 * where that cannot be. `hit` is where a search found it. False if they backed out.
 */
export async function goBackIn(
  host: Host,
  given: Ref,
  options: SessionOptions & { from?: string },
  hit?: Hit,
): Promise<boolean> {
  const caughtUp = await catchUpAndReport(host, given, { archive: options.from });
  if (!caughtUp) return true;
  const ref = await chooseWork(caughtUp);
  if (!ref) return false;
  const apart = ref === caughtUp.apart?.ref ? caughtUp.apart : undefined;
  const plan = await planResume(host, ref);
  if (plan.kind === "agent") {
    for (const note of plan.notes) host.ui.note(note);
    const { runInTerminal } = await import("../run-in-terminal.ts");
    await runInTerminal([plan.words], plan.cwd);
    return true;
  }
  const way = plan.kind === "baton" ? "baton" : await askForWay(plan, apart?.machine);
  if (way === "baton") {
    await openInBaton(host, { ref: apart?.ref ?? plan.ref, hit, isApart: apart !== undefined }, options);
    return true;
  }
  const { askForTarget } = await import("../tui/questions-only.ts");
  const to = way === "other agent" ? await askForTarget(host) : way && plan.source;
  if (!to) return false;
  const { handOffAndReport } = await import("../handoff/hand-off-and-report.ts");
  await handOffAndReport(host, plan.ref, { to, run: way === "same agent" });
  return true;
}

/** Where another machine's work is the later, that may well be what the user came for. */
async function chooseWork({ ref, apart }: CaughtUp): Promise<Ref | undefined> {
  if (!apart?.isLater || apart.isNamed) return ref;
  const { chooseInNewScreen } = await import("../tui/questions-only.ts");
  return chooseInNewScreen(`This session went on both here and on ${apart.machine}.`, [
    { label: "Carry on this machine's work", value: ref },
    { label: `Carry on the later work from ${apart.machine}, as a new session`, value: apart.ref },
  ]);
}

/** `machine` did the work, if that went on apart from this one's. */
async function askForWay(plan: ResumePlan, machine: string | undefined): Promise<Way | undefined> {
  const { chooseInNewScreen } = await import("../tui/questions-only.ts");
  const { label } = plan;
  const isBlocked = plan.kind === "blocked";
  const unrestored = machine
    ? `The work from ${machine} can go on only as a new session.`
    : "Only an archive has this session.";
  const anew: Choice<Way> = { label: `Hand off to a new session of ${label}, and run it`, value: "same agent" };
  return chooseInNewScreen(isBlocked ? plan.reason : unrestored, [
    ...("takesHandoff" in plan && plan.takesHandoff ? [anew] : []),
    { label: "Hand off to another agent", value: "other agent" },
    { label: "Open it in Baton", value: "baton" },
  ]);
}
