import { existsSync, readdirSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { isArchived, locatorOf, type OpenedState } from "@baton/session-backup";
import { type CatalogRow, movedPath, readRelinks, type Snapshot } from "@baton/session-catalog";
import { isFolder, samePath, unlessFailing } from "@baton/session-store";
import { PARTS, type Service } from "../service.ts";

const SEARCH = { depth: 4, folders: 5000 };
const NO_CLONES_IN = /^\.|^(node_modules|Library|AppData|Applications|Music|Movies|Pictures)$/;

const stepsOf = (path: string): string[] => path.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step));

/** Where archived sessions' folders are on this machine. */
export interface FolderFinder {
  /** Undefined if the session has none here. */
  folderOf(session: OpenedState): string | undefined;
  /** Has lists and resumes take each recorded folder for the one that was found, unless it held several projects. */
  remember(found: readonly (readonly [cwd: string, folder: string])[]): Promise<void>;
}

export async function folderFinder(
  service: Service,
  snapshot: Snapshot,
  chosen: readonly OpenedState[],
): Promise<FolderFinder> {
  const { rows: listed } = await snapshot.list({ hidden: "too" });
  const rows = [...listed, ...(await rowsByContent(service, chosen, listed))];
  const { catalog } = service[PARTS];
  const relinks = readRelinks(service.agentDir);
  const projects = new Map(rows.map(({ id, cwd, project }) => [`${id} ${cwd}`, project]));
  const isRemembered = (cwd: string): boolean => relinks.some(({ from, exact }) => exact && from === cwd);
  const projectOf = (remote = ""): string | undefined => unlessFailing(() => remote && snapshot.projectAt(remote));
  let hasSearched = false;

  /** This one first. */
  function cloneOf(project: string | undefined): string | undefined {
    if (project === snapshot.projectAt(service.cwd)) return checkoutOf(service.cwd);
    return project ? snapshot.clonesOf(project).find(isCheckout) : undefined;
  }
  function cloneWith(remote: string | undefined): string | undefined {
    const known = cloneOf(projectOf(remote));
    if (known || hasSearched || !remote) return known;
    hasSearched = true;
    // On a new machine no session has run in the clone yet. Asking for a folder's project makes it known.
    for (const clone of clonesUnder([service.cwd, service.home])) snapshot.projectAt(clone);
    return cloneOf(projectOf(remote));
  }

  return {
    folderOf(session) {
      const { cwd, movedTo = cwd, remote, partOf = session.id } = session.summary;
      const own = movedPath(cwd, relinks);
      const isThere = isAbsolute(own) && isFolder(own);
      // A path such as /workspace may have held another repository at the last restore.
      if (!cwd || (isThere && !(remote && isRemembered(cwd) && snapshot.projectAt(own) !== projectOf(remote))))
        return own;
      const project = projects.get(`${partOf} ${cwd}`);
      const clone = cloneWith(remote) ?? (project && isAbsolute(project) ? cloneOf(project) : cloneWith(project));
      if (clone) return folderIn(clone, session);
      // With no repository to go by, the same place in this home is the best there is.
      const homes = [{ from: session.home, to: service.home }];
      const guesses = remote ? [] : [cwd, movedTo].map((one) => movedPath(one, homes));
      return guesses.find((one) => isAbsolute(one) && isFolder(one));
    },

    async remember(found) {
      const latest = new Map(found);
      const mixed = new Set(found.flatMap(([cwd, folder]) => (latest.get(cwd) === folder ? [] : cwd)));
      for (const { cwd, project } of rows) {
        const folder = latest.get(cwd);
        const isOthers = folder && !isAbsolute(project) && projectOf(project) !== snapshot.projectAt(folder);
        if (isOthers && movedPath(cwd, relinks) === cwd) mixed.add(cwd);
      }
      for (const [cwd, folder] of latest)
        if (!mixed.has(cwd) && !samePath(catalog.locate(cwd).folder, folder))
          await catalog.relink(cwd, folder, { exact: true });
    },
  };
}

/** An older backup names no remote, and the catalog has not read an archive that this machine does not back up to. */
async function rowsByContent(
  service: Service,
  chosen: readonly OpenedState[],
  listed: readonly CatalogRow[],
): Promise<CatalogRow[]> {
  const { catalog, archives } = service[PARTS];
  const ids = new Set(listed.map(({ id }) => id));
  const unplaced = chosen.filter(
    ({ id, summary: { source, remote, partOf, cwd } }) =>
      source && cwd && !remote && !partOf && !ids.has(id) && !isFolder(cwd),
  );
  const [first] = unplaced;
  if (!first) return [];
  const wanted = new Set(unplaced.map(locatorOf));
  const only = (locator: string): boolean => !isArchived(locator) || wanted.has(locator);
  const snapshot = await archives.including(first.opened, () => catalog.sync({ only, skipEvidence: false }));
  return (await snapshot.list({ hidden: "too" })).rows;
}

/** An older backup does not say where the top of the clone was, so the end of the path has to tell. */
function folderIn(clone: string, { summary: { cwd, subfolder, remote = "" } }: OpenedState): string {
  const steps = stepsOf(cwd);
  const ends = steps.map((top, at) => ({ top, rest: steps.slice(at + 1) }));
  const named = ends.filter(({ top }) => top === basename(clone) || top === basename(remote));
  const candidates = subfolder === undefined ? [...named, ...ends].map(({ rest }) => rest) : [stepsOf(subfolder)];
  return candidates.map((rest) => join(clone, ...rest)).find(isFolder) ?? clone;
}

const isCheckout = (folder: string): boolean => existsSync(join(folder, ".git"));

function checkoutOf(folder: string): string | undefined {
  const above = join(folder, "..");
  return isCheckout(folder) ? folder : above === folder ? undefined : checkoutOf(above);
}

/** The nearest first. */
function clonesUnder(roots: string[]): string[] {
  const depths = new Map(roots.map((root) => [root, 0]));
  for (const [folder, depth] of depths) {
    if (depth === SEARCH.depth || depths.size > SEARCH.folders || (depth > 0 && isCheckout(folder))) continue;
    for (const entry of unlessFailing(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !NO_CLONES_IN.test(entry.name) && !depths.has(path)) depths.set(path, depth + 1);
    }
  }
  return [...depths.keys()].filter(isCheckout);
}
