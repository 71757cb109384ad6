import { checkGistSize, type ShareOutcome } from "@baton/session-share";
import { writeWholeFile } from "@baton/session-store";
import { previewPath } from "../locations.ts";
import type { LiveSession } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { type PlanShareOptions, plannedPage, planShare, type SharePlan, sendShare } from "./plan-share.ts";

export interface ShareSessionOptions extends Omit<PlanShareOptions, "signal"> {
  /** Keeps the page on this machine. */
  dryRun?: boolean;
  /** Hears what will go, also in a dry run. False ends the share. */
  confirm?(plan: SharePlan): boolean | Promise<boolean>;
  /** Runs each slow step, so that a host can show it and offer to cancel it. */
  runStep?<Result>(
    step: "render" | "handler" | "gist",
    work: (signal?: AbortSignal) => Promise<Result>,
  ): Promise<Result>;
  /** Called once the checks have passed and the gist is about to be made. */
  onGistStart?(): void;
}

export interface ShareResult {
  /** Absent if the share was cancelled before its page was made. */
  plan?: SharePlan;
  /** Absent if no upload began. */
  outcome?: ShareOutcome;
}

/** Plans a share, asks, and sends it. */
export async function shareSession(
  service: Service,
  source: Ref | LiveSession,
  options: ShareSessionOptions = {},
): Promise<ShareResult> {
  const { confirm = () => true, runStep = (_, work) => work(), onGistStart } = options;
  const plan = await runStep("render", (signal) =>
    planShare(service, source, { ...options, signal }).then(
      (made) => (signal?.aborted ? undefined : made),
      (error) => (signal?.aborted ? undefined : Promise.reject(error)),
    ),
  );
  if (!plan) return {};
  if (options.dryRun) {
    // A browser reads the page after this returns, so it cannot be a temporary file.
    plan.preview = previewPath(service);
    await writeWholeFile(plan.preview, [plannedPage(plan)]);
    await confirm(plan);
  }
  if (!plan.handler) checkGistSize(plan.bytes);
  if (options.dryRun || !(await confirm(plan))) return { plan };
  const send = (signal?: AbortSignal): Promise<ShareOutcome> => sendShare(service, plan, { signal, onGistStart });
  return { plan, outcome: await runStep(plan.handler ? "handler" : "gist", send) };
}
