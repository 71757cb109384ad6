import { setTimeout as sleep } from "node:timers/promises";
import { type Session, sessionTitle } from "@baton/session-format";
import { type Shared, sharePage } from "@baton/session-share";
import { describeError } from "../errors.ts";
import type { Host } from "../host.ts";
import { readSettings } from "../settings.ts";
import type { Ui } from "../ui/ui.ts";
import { unshareCommand } from "./unshare.ts";

export interface Aftermath {
  /** After a cancel: resolves once the user has been told whether the page went out anyway. */
  settled?: Promise<void>;
}

const HANDLER_GRACE_MS = 2000;

export async function upload(host: Host, page: string, session: Session, hasHandler: boolean): Promise<Aftermath> {
  const { ui } = host;
  const options = {
    agentDir: host.store.agentDir,
    env: process.env,
    viewer: readSettings(host).gistViewer,
    session: { id: session.header.id, title: sessionTitle(session) },
  };
  const outcome = await ui.busy(hasHandler ? "Sharing..." : undefined, (signal, relabel) =>
    sharePage(page, { ...options, signal, onGistStart: () => relabel("Creating gist...") }),
  );
  if (!outcome.cancelled) {
    show(host, outcome);
    if (outcome.openUrl) await ui.open(outcome.openUrl);
    return {};
  }

  ui.note("Share cancelled");
  const told = outcome.madeAnyway.then(
    (shared) => shared && showLate(host, shared),
    (error) => ui.warn(describeError(error)),
  );
  return { settled: hasHandler ? warnIfSlow(ui, told) : told };
}

function show(host: Host, { share, notRecorded }: Shared): void {
  const { ui } = host;
  const link = share.previewUrl ?? (share.gist ? undefined : share.url);
  const lines = [link && `Share URL: ${link}`, share.gist && `Gist: ${share.url}`, share.message];
  ui.print(lines.filter(Boolean).join("\n") || "Session shared");
  if (share.gist && !link) ui.note(`No preview: the gist viewers cannot read ${share.gist.host}.`);
  if (notRecorded) ui.warn(notRecorded.message);
  else if (share.gist) ui.note(`Take it back with: ${unshareCommand(host)} ${share.id}`);
}

function showLate(host: Host, shared: Shared): void {
  host.ui.warn(shared.share.gist ? "The gist was made anyway." : "The share handler finished anyway.");
  show(host, shared);
}

/** Nothing can make a handler stop, so nobody waits long for one. */
async function warnIfSlow(ui: Ui, told: Promise<void>): Promise<void> {
  const slow = await Promise.race([told, sleep(HANDLER_GRACE_MS, true)]);
  if (slow) ui.warn("The share handler has not stopped, so the page may have gone out.");
}
