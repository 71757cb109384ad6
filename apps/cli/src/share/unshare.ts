import { findShares, unshareSession } from "@baton/session-service";
import type { Share } from "@baton/session-share";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { printJson } from "../ui/json.ts";
import type { Ui } from "../ui/ui.ts";
import { age } from "../ui/wording.ts";

const OUTCOMES = {
  deleted: "Gist deleted",
  "already-gone": "The gist was deleted already",
  forgotten: "Removed from the list only. Your share handler made this page, so delete it yourself",
};

export const unshareCommand = (host: Host): string => ("runtime" in host ? "/unshare" : "baton --unshare");

/** Takes back the share that `ref` names. Without one, a person picks from the list, and a script gets the list. */
export async function takeBackShare(host: Host, ref: string, json = false): Promise<void> {
  const { ui } = host;
  const shares = await findShares(host, ref);
  if (!ref && json) return printJson(ui, shares);
  if (!ref && shares.length === 0) return ui.print("No shares recorded");
  if (!ref && !ui.interactive) {
    ui.print(shares.map(describe).join("\n"));
    return ui.note(`Take one back with: ${unshareCommand(host)} ID`);
  }
  const share = ref ? onlyShare(host, shares, ref) : await pickShare(ui, shares);
  if (!share) return ui.note("Nothing was unshared");
  const outcome = await ui.busy(share.gist && "Deleting gist...", (signal) => unshareSession(host, share, signal));
  if (json) return printJson(ui, { ...share, outcome });
  ui.print([`${OUTCOMES[outcome]}${share.url ? `: ${share.url}` : "."}`, share.message].filter(Boolean).join("\n"));
}

function onlyShare(host: Host, matches: Share[], ref: string): Share {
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

function describe({ id, sharedAt, title, sessionId, url, previewUrl, fragment }: Share): string {
  // This is the only place that keeps an encrypted share's key.
  const keyed = fragment && !url?.includes(fragment) ? [previewUrl ?? `#${fragment}`] : [];
  const name = [...(title ?? sessionId ?? "")].slice(0, 40).join("");
  return [id, age(sharedAt).padEnd(3), name, url ?? "(no URL)", ...keyed].join("  ");
}
