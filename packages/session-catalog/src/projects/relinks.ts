import { readFileSync } from "node:fs";
import { join } from "node:path";
import { statOf, writeWholeFile } from "@baton/session-store";
import { SessionCatalogError } from "../errors.ts";

/** The user's word that a folder was moved. It is kept apart from the index, which is disposable. */
export interface Relink {
  from: string;
  to: string;
  /** Set by a restore, which knows nothing of the folders under `from`. */
  exact?: boolean;
}

const fileIn = (agentDir: string): string => join(agentDir, "baton", "relinks.json");

/** Oldest first. */
export function readRelinks(agentDir: string): Relink[] {
  const path = fileIn(agentDir);
  if (!statOf(path)) return [];
  try {
    const relinks: Relink[] = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (relinks.every(({ from, to }) => typeof from === "string" && typeof to === "string")) return relinks;
    throw new TypeError("An item lacks a path");
  } catch (cause) {
    const message = `${path} is not a JSON list of {"from", "to"} paths. Mend it, or delete it and relink again.`;
    throw new SessionCatalogError("damaged-relinks", message, { cause });
  }
}

export async function addRelink(agentDir: string, relink: Relink): Promise<void> {
  // A later word on the same folder corrects an earlier one.
  const stands = ({ from, exact }: Relink): boolean =>
    from !== relink.from && !(exact && movedPath(from, [relink]) !== from);
  const relinks = [...readRelinks(agentDir).filter(stands), relink];
  await writeWholeFile(fileIn(agentDir), [`${JSON.stringify(relinks, null, 2)}\n`]);
}

/** Follows the moves in the order they were made, for a folder and everything under it. */
export function movedPath(path: string, relinks: Relink[]): string {
  return relinks.reduce((now, { from, to, exact }) => {
    if (exact) return from === path ? to : now;
    const rest = now.startsWith(from) ? now.slice(from.length) : undefined;
    // The old path may be another system's, with its own separator.
    return rest === "" || (rest && /^[/\\]/.test(rest)) ? join(to, ...rest.split(/[/\\]/)) : now;
  }, path);
}
