import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { OpenedState } from "@baton/session-backup";
import { movedPath, type Snapshot } from "@baton/session-catalog";
import { isFolder, unlessFailing } from "@baton/session-store";
import { PARTS, type Service } from "../service.ts";

const SEARCH = { depth: 4, folders: 5000 };
const NO_CLONES_IN = /^\.|^(node_modules|Library|AppData|Applications|Music|Movies|Pictures)$/;

const stepsOf = (path: string): string[] => path.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step));

/** Gives a function from an archived session to its folder on this machine, if it has one. */
export function folderFinder(service: Service, snapshot: Snapshot): (session: OpenedState) => string | undefined {
  const { catalog } = service[PARTS];
  let hasSearched = false;

  /** This one first. */
  function cloneOf(project: string): string | undefined {
    if (project === snapshot.projectAt(service.cwd)) return checkoutOf(service.cwd);
    return snapshot.clonesOf(project).find(isCheckout);
  }
  function cloneFor({ id, summary: { cwd, remote } }: OpenedState): string | undefined {
    const look = (): string | undefined => {
      const listed = snapshot.find(id).rows.find((row) => row.cwd === cwd)?.project;
      const named = remote && unlessFailing(() => snapshot.projectAt(remote));
      return (named && cloneOf(named)) || (listed && cloneOf(listed)) || undefined;
    };
    const known = look();
    if (known || hasSearched || !remote) return known;
    hasSearched = true;
    // On a new machine no session has run in the clone yet. Asking for a folder's project makes it known.
    for (const clone of clonesUnder([service.cwd, service.home])) snapshot.projectAt(clone);
    return look();
  }

  return (session) => {
    const { cwd, movedTo, remote } = session.summary;
    const own = catalog.locate(cwd).movedTo ?? cwd;
    if (!cwd || isFolder(own)) return own;
    const clone = cloneFor(session);
    if (clone) return folderIn(clone, session);
    // With no repository to go by, the same place in this home is the best there is.
    const homes = [{ from: session.home, to: service.home }];
    return remote ? undefined : [cwd, movedTo ?? cwd].map((one) => movedPath(one, homes)).find(isFolder);
  };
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
