import { existsSync } from "node:fs";
import { basename } from "node:path";
import {
  archivedKey,
  archiveProblem,
  isArchived,
  type ListedState,
  locatorOf,
  marksKey,
  sessionIdOf,
  storageIdOf,
  withArchive,
} from "@baton/session-backup";
import type { CatalogRow } from "@baton/session-catalog";
import { describeProblem, type SourceProblem } from "@baton/session-import";
import { codeOf, messageOf, platform, type SessionKey } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import { ownerOf, PARTS, type Service } from "../service.ts";
import { forgetInTeams } from "../team/take-back.ts";
import {
  archiveAccess,
  archivesToAsk,
  chosenArchive,
  clearFilesIn,
  defaultArchive,
  knownArchives,
} from "./archives.ts";
import { itemAt } from "./delete-session.ts";
import { removeLeftovers } from "./leftovers.ts";

export interface ForgetPlan {
  id: string;
  /** For a question to a person. It may hold the very secret for which the session is forgotten, so never print it. */
  title: string;
  messageCount: number;
  /** Baton's own files of the session, which are deleted. */
  own: string[];
  /** Another agent's, which Baton never deletes, and with `archive` its own. While they are there, the session still lists. */
  kept: string[];
  /** The sessions that share turns with it through a fork or a hand-off. Each has to be forgotten by itself. */
  relatives: Relative[];
}

export interface Relative extends Pick<CatalogRow, "id" | "source"> {
  /** Whether Baton's store or an archive has it, and not only another agent. */
  isKeptByBaton: boolean;
}

export interface ForgetOptions {
  /** Takes it out of this one archive, and leaves its file and every other copy. */
  archive?: string;
  confirm?(plan: ForgetPlan): Promise<boolean>;
}

/**
 * Removes a session for good from every place where Baton keeps its text. Undefined if it was not confirmed. Where a
 * place cannot be reached, or another session repeats the text, it does the rest and then throws `incomplete`.
 */
export async function forgetSession(
  service: Service,
  ref: Ref,
  options: ForgetOptions = {},
): Promise<ForgetPlan | undefined> {
  const { catalog, archives, store } = service[PARTS];
  const locations = await archivesToAsk(service, options.archive);
  archives.retrySilent();
  const isEverywhere = options.archive === undefined;
  for (const location of isEverywhere ? [] : locations) await unlock(service, location);
  const { plan: whole, keys, former, problems: unseen } = await planForgetting(service, ref);
  const plan = isEverywhere ? whole : { ...whole, own: [], kept: [...whole.own, ...whole.kept] };
  if ((await options.confirm?.(plan)) === false) return undefined;

  for (const file of plan.own) store.remove(file);
  // A name can hold the secret too. An original that stays is still to be hidden.
  const marked = service.agents.map(({ name }) => ({ agent: name, id: plan.id }));
  for (const key of isEverywhere ? marked : []) await catalog.marks.forget(key, plan.kept.length > 0);
  const leftovers = isEverywhere ? await removeLeftovers(service, plan.id, [...plan.own, ...former]) : undefined;
  const problems = new Map((leftovers ? [...unseen, ...leftovers.problems] : []).map((one) => [one.place, one]));
  for (const location of locations) {
    const { shown } = await chosenArchive(service, location);
    try {
      // An original that stays needs the mark that keeps it out of later backups.
      const create = location === defaultArchive(service) && plan.kept.length > 0;
      await withArchive(location, { ...archiveAccess(service), create }, async (archive) => {
        for (const key of keys) await archive.forget(key);
        for (const key of marked.map(marksKey)) if ((await archive.states(key)).length > 0) await archive.forget(key);
        await archives.refresh(archive);
        for (const problem of await clearFilesIn(archive)) problems.set(problem.place, problem);
      });
      problems.delete(shown);
    } catch (error) {
      const problem = archiveProblem(knownArchives(service), shown, error);
      if (problem) problems.set(shown, problem);
    }
  }
  for (const problem of isEverywhere ? await forgetInTeams(service, plan.id) : []) problems.set(problem.place, problem);
  // The sync drops the session from what the index remembers of the archives.
  await catalog.sync({ only: () => false });
  const failures = Array.from(problems.values(), describeProblem);
  const foreign = plan.relatives.filter(({ isKeptByBaton }) => !isKeptByBaton);
  try {
    for (const key of [keys[0] as SessionKey, ...foreign.map(({ source, id }) => ({ agent: source, id }))])
      await catalog.remove(key);
  } catch (error) {
    failures.push(messageOf(error));
  }
  for (const { id, source } of plan.relatives.filter(({ isKeptByBaton }) => isKeptByBaton))
    failures.push(
      `The ${source} session ${id} shares turns with it. To forget that too: baton delete ${platform.shellWord(id)} --forget`,
    );
  const warnings = leftovers
    ? whatStays(plan, leftovers.shares)
    : ["Its own file and the other archives are as they were. Without --from, it is forgotten there too."];
  for (const message of warnings) service.notify({ kind: "warning", message });
  if (failures.length === 0) return plan;
  throw new SessionServiceError("incomplete", ["The session is forgotten, except here:", ...failures].join("\n"));
}

/** The plan is made from lists, which never ask for a passphrase. Any other failure is met again when forgetting. */
async function unlock(service: Service, location: string): Promise<void> {
  await withArchive(location, archiveAccess(service), async () => {}).catch((error) => {
    if (codeOf(error)?.endsWith("-passphrase")) throw error;
  });
}

const whatStays = ({ kept, relatives }: ForgetPlan, shares: { id: string }[]): string[] => [
  ...kept.map(
    (path) =>
      `Baton deletes no other agent's files, so the session lists until you delete ${existsSync(path) ? path : "it in its agent"}\nBackups leave it out.`,
  ),
  ...relatives
    .filter(({ isKeptByBaton }) => !isKeptByBaton)
    .map(({ source, id }) => `The ${source} session ${id} shares turns with it, and stays in that agent's store.`),
  ...shares.map(({ id }) => `A share of it is still out. To take that back: baton unshare ${id}`),
];

/** An original and Baton's copy share an id and go together, and so do subagents that are stored apart. */
async function planForgetting(
  service: Service,
  ref: Ref,
): Promise<{ plan: ForgetPlan; keys: SessionKey[]; former: string[]; problems: SourceProblem[] }> {
  const { catalog, archives } = service[PARTS];
  const { path } = await resolveRef(service, ref);
  const item = isArchived(path) ? undefined : await itemAt(service, path);
  const id = item ? storageIdOf(item) : archivedKey(path).id;
  const { rows, problems } = (await catalog.sync({ idPrefix: id })).inventory();
  const { states } = await archives.list();
  const isIts = (state: ListedState): boolean => sessionIdOf(state) === id || locatorOf(state) === path;
  // Its file may also have been stored under another id, by a backup that saw no session in it.
  const files = new Set([item?.locator, ...states.filter(isIts).map(({ summary }) => summary.locator)]);
  const stored = states.filter((state) => isIts(state) || (!state.summary.source && files.has(state.summary.locator)));
  if (!item && stored.length === 0)
    throw new SessionServiceError("not-archived", `No archived session matches '${id}'.`);

  const originals = rows.filter((one) => one.row?.id === id || one.locator === item?.locator);
  const live = new Map(originals.map((one) => [one.locator, one.agent]));
  const agents = new Set([...live.values(), ...stored.map(({ agent }) => agent)]);
  const keys = new Set<SessionKey>([
    ...Array.from(agents, (agent) => ({ agent, id })),
    ...stored.filter((one) => one.id !== id),
  ]);
  for (const parent of keys) {
    for (const state of states) if (state.agent === parent.agent && state.summary.partOf === parent.id) keys.add(state);
  }
  const locators = (isOwn: boolean): string[] =>
    [...live.keys()].filter((one) => (live.get(one) === "baton") === isOwn);
  const { title = "", messageCount = 0 } = item?.row ?? stored[0]?.summary ?? {};
  const archivedIds = new Set(states.map(sessionIdOf));
  const relatives = familyOf(id, (await (await catalog.sync()).list({ hidden: "too" })).rows).map(
    ({ id, source }): Relative => ({ id, source, isKeptByBaton: source === "baton" || archivedIds.has(id) }),
  );
  return {
    plan: { id, title, messageCount, own: locators(true), kept: locators(false), relatives },
    keys: [...keys],
    // Where Baton's own file lay, if it was deleted by hand. Another machine may have written that path.
    former: stored
      .map(({ summary }) => summary.locator)
      .filter((file) => basename(file).endsWith(`_${id}.jsonl`) && ownerOf(service, file) === "baton"),
    problems: problems.filter(({ place }) => !live.has(place)),
  };
}

/** The other sessions that are linked to this one by their parents, up and down. */
function familyOf(id: string, rows: CatalogRow[]): CatalogRow[] {
  const family = new Set(rows.filter((row) => row.id === id));
  const isChildOf = ({ parentSession }: CatalogRow, { id, path }: CatalogRow): boolean =>
    parentSession === id || parentSession === path;
  // Two forks repeat the same turns, also once their parent is gone.
  const areLinked = (a: CatalogRow, b: CatalogRow): boolean =>
    isChildOf(a, b) || isChildOf(b, a) || (a.parentSession !== undefined && a.parentSession === b.parentSession);
  for (const member of family) for (const row of rows) if (areLinked(row, member)) family.add(row);
  return [...family].filter((row) => row.id !== id);
}
