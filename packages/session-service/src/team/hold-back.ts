import { existsSync } from "node:fs";
import { relative, sep } from "node:path";
import { withArchive } from "@baton/session-backup";
import { type CatalogRow, markKey, type Snapshot } from "@baton/session-catalog";
import type { Membership, PushedCopy } from "@baton/session-team";
import { archiveAccess, defaultArchive } from "../archive/archives.ts";
import { git } from "../git.ts";
import type { Service } from "../service.ts";
import { isCloneOf } from "./memberships.ts";

export interface Standing {
  /** Why it goes only when it is named, if so. */
  reason?: string;
  /** Its folder from the top of its clone, with `/`. */
  subfolder: string;
}

/** The one rule for which of the repository's sessions a push leaves out unless it names them. */
export async function pushRule(
  service: Service,
  membership: Membership,
  snapshot: Snapshot,
  pushed: PushedCopy[],
): Promise<(row: CatalogRow, ancestors: CatalogRow[]) => Promise<Standing>> {
  const location = defaultArchive(service);
  const isForgotten = existsSync(location)
    ? await withArchive(location, archiveAccess(service), (archive) => archive.forgotten())
    : () => false;
  const withdrawn = new Set(pushed.flatMap(({ id, digest }) => (digest ? [] : id)));
  const out = new Set(pushed.flatMap(({ agent, id, digest }) => (digest ? `${agent} ${id}` : [])));
  // By id alone, since a parent that is gone has left no more than that.
  const isTakenBack = (id = ""): boolean =>
    withdrawn.has(id) || service.agents.some(({ name }) => isForgotten({ agent: name, id }));

  const folders = new Map<string, Promise<Standing>>();
  function byFolder(row: CatalogRow): Promise<Standing> {
    const place = snapshot.whereabouts(row);
    const key = `${place.isClaimed} ${place.folder}`;
    if (!folders.has(key)) folders.set(key, standingOf(service, membership, place));
    return folders.get(key) as Promise<Standing>;
  }

  async function byAncestors(row: CatalogRow, ancestors: CatalogRow[]): Promise<string | undefined> {
    const doubts = await Promise.all(ancestors.map(byFolder));
    if (ancestors.some(({ project }) => project !== row.project) || doubts.some(({ reason }) => reason))
      return "it repeats a session of another project";
    if (ancestors.some(({ hidden }) => hidden)) return "it repeats a hidden session";
    const ids = [row, ...ancestors].flatMap(({ parentSession }) => parentSession ?? []);
    return [...ids, ...ancestors.map(({ id }) => id)].some(isTakenBack)
      ? "it repeats one that you took back"
      : undefined;
  }

  return async (row, ancestors) => {
    const { reason, subfolder } = await byFolder(row);
    // What the user has once named goes on being sent as it grows.
    if (out.has(`${markKey(row).agent} ${row.id}`)) return { subfolder };
    if (isTakenBack(row.id)) return { subfolder, reason: "you took it back" };
    return { subfolder, reason: reason ?? (await byAncestors(row, ancestors)) };
  };
}

async function standingOf(
  service: Service,
  membership: Membership,
  { folder, exists, checkout, isClaimed }: ReturnType<Snapshot["whereabouts"]>,
): Promise<Standing> {
  if (checkout === undefined) return { subfolder: "" };
  const subfolder = relative(checkout, folder).replaceAll(sep, "/");
  // A folder that is gone may have been a worktree or a repository of its own, unless git has had files in it.
  const history = ["log", "--all", "-1", "--format=", "--name-only", "--", subfolder];
  const isPart = exists || (await git(service, checkout, history).catch(() => ""))?.includes(`${subfolder}/`);
  if (!isPart)
    return {
      subfolder: "",
      reason: isClaimed ? undefined : "its folder is gone, and may have been another repository",
    };
  return {
    subfolder,
    reason: isCloneOf(service, membership, checkout) ? undefined : "it ran in a clone with another origin",
  };
}
