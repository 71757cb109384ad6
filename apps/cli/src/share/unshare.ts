import { listShares, type Share, unshare } from "@baton/session-share";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import type { Ui } from "../ui/ui.ts";
import { age } from "../ui/wording.ts";

const OUTCOMES = {
  deleted: "Gist deleted",
  "already-gone": "The gist was deleted already",
  forgotten: "Removed from the list only. Your share handler made this page, so delete it yourself",
};

export const unshareCommand = (host: Host): string => ("runtime" in host ? "/unshare" : "baton --unshare");

/** Takes back the share that `ref` names. Without one, a person picks from the list, and a script gets the list. */
export async function takeBackShare(host: Host, ref: string): Promise<void> {
  const { ui } = host;
  const { agentDir } = host.store;
  const { shares, unreadable } = await listShares(agentDir);
  for (const path of unreadable) ui.warn(`Cannot read the share record ${path}`);
  if (!ref && shares.length === 0) return ui.print("No shares recorded");
  if (!ref && !ui.interactive) {
    ui.print(shares.map(describe).join("\n"));
    return ui.note(`Take one back with: ${unshareCommand(host)} ID`);
  }
  const share = ref ? findShare(host, shares, ref) : await pickShare(ui, shares);
  if (!share) return ui.note("Nothing was unshared");
  const outcome = await ui.busy(share.gist && "Deleting gist...", (signal) =>
    unshare(share, { agentDir, env: process.env, signal }).catch((cause) => {
      throw signal.aborted ? new CliError("Unshare cancelled. The share is still listed.", { cause }) : cause;
    }),
  );
  ui.print([`${OUTCOMES[outcome]}${share.url ? `: ${share.url}` : "."}`, share.message].filter(Boolean).join("\n"));
}

function findShare(host: Host, shares: Share[], ref: string): Share {
  const matches = shares.filter(
    ({ id, gist, url, previewUrl }) =>
      id.startsWith(ref) || gist?.id.startsWith(ref) || url === ref || previewUrl === ref,
  );
  const [share, another] = matches;
  if (!share) throw new CliError(`No share matches ${ref}. ${unshareCommand(host)} lists them.`);
  if (another) throw new CliError(`Several shares match ${ref}:\n${matches.map(describe).join("\n")}`);
  return share;
}

async function pickShare(ui: Ui, shares: Share[]): Promise<Share | undefined> {
  const choices = shares.map((share) => ({ label: describe(share), value: share }));
  const share = await ui.choose("Take back which share?", choices);
  return share?.gist && !(await ui.confirm(`Delete ${share.url}? [y/N]`)) ? undefined : share;
}

function describe({ id, sharedAt, title, sessionId, url }: Share): string {
  const name = [...(title ?? sessionId ?? "")].slice(0, 40).join("");
  return [id, age(sharedAt).padEnd(3), name, url ?? "(no URL)"].join("  ");
}
