import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { type LiveSession, type Ref, type SharePlan, shareSession } from "@baton/session-service";
import type { Shared } from "@baton/session-share";
import { describeError } from "../errors.ts";
import type { Host } from "../host.ts";
import { printJson } from "../ui/json.ts";
import type { Ui } from "../ui/ui.ts";
import type { ShareFlags } from "./share-options.ts";
import { describeShare } from "./share-report.ts";
import { unshareCommand } from "./unshare.ts";

const HANDLER_GRACE_MS = 2000;

/** After a cancel, `settled` resolves once the user has been told whether the page went out anyway. */
export async function shareAndReport(
  host: Host,
  source: Ref | LiveSession,
  flags: ShareFlags,
): Promise<{ settled?: Promise<void> }> {
  const { ui } = host;
  let relabel: (label: string) => void;
  const { plan, outcome } = await shareSession(host, source, {
    ...flags,
    confirm: (plan) => confirm(ui, plan, flags),
    runStep: (step, work) =>
      ui.busy(step === "handler" ? "Sharing..." : undefined, (signal, setLabel) => {
        relabel = setLabel;
        return work(signal);
      }),
    onGistStart: () => relabel("Creating gist..."),
  });
  if (plan?.preview) return {};
  if (outcome && !outcome.cancelled) {
    if (flags.json) printJson(ui, { ...outcome.share, ...plan });
    show(host, outcome, flags);
    if (outcome.openUrl) await ui.open(outcome.openUrl);
    return {};
  }

  ui.note("Share cancelled");
  const told = outcome?.madeAnyway.then(
    (shared) => {
      if (!shared) return;
      ui.warn(shared.share.gist ? "The gist was made anyway." : "The share handler finished anyway.");
      show(host, shared, flags);
    },
    (error) => ui.warn(describeError(error)),
  );
  return { settled: told && plan?.handler ? warnIfSlow(ui, told) : told };
}

async function confirm(ui: Ui, plan: SharePlan, flags: ShareFlags): Promise<boolean> {
  const summary = describeShare(plan, flags);
  if (plan.preview) {
    const key = plan.fragment ? `#${plan.fragment}` : "";
    if (flags.json) printJson(ui, plan);
    else ui.print(`${summary}\nDry run: nothing was uploaded. The page is at ${plan.preview}${key}`);
    await ui.open(key ? pathToFileURL(plan.preview) + key : plan.preview);
    return false;
  }
  if (ui.canAsk && !flags.yes) return ui.confirm("Share it? [y/N]", summary);
  // A script reads only the link from stdout.
  ui[ui.interactive && !flags.json ? "print" : "note"](summary);
  return true;
}

function show(host: Host, { share, notRecorded }: Shared, { json }: ShareFlags): void {
  const { ui } = host;
  const link = share.previewUrl ?? (share.gist ? undefined : share.url);
  const key = !link && share.fragment && `The page opens only with this at the end of its address: #${share.fragment}`;
  const lines = [link && `Share URL: ${link}`, share.gist && `Gist: ${share.url}`, share.message, key];
  ui[json ? "note" : "print"](lines.filter(Boolean).join("\n") || "Session shared");
  if (share.gist && !link) ui.note(`No preview: the gist viewers cannot read ${share.gist.host}.`);
  if (notRecorded) ui.warn(notRecorded.message);
  else if (share.gist) ui.note(`Take it back with: ${unshareCommand(host)} ${share.id}`);
}

/** Nothing can make a handler stop, so nobody waits long for one. */
async function warnIfSlow(ui: Ui, told: Promise<void>): Promise<void> {
  const slow = await Promise.race([told, sleep(HANDLER_GRACE_MS, true)]);
  if (slow) ui.warn("The share handler has not stopped, so the page may have gone out.");
}
