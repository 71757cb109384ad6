import { existsSync } from "node:fs";
import { archiveProblem, marksKey, withArchive } from "@baton/session-backup";
import { describeProblem } from "@baton/session-import";
import { codeOf, messageOf, platform, type SessionKey } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import { PARTS, type Service } from "../service.ts";
import { forgetInTeams } from "../team/take-back.ts";
import {
  archiveAccess,
  archivesToAsk,
  chosenArchive,
  clearFilesIn,
  defaultArchive,
  knownArchives,
} from "./archives.ts";
import { removeLeftovers } from "./leftovers.ts";
import { type ForgetPlan, planForgetting } from "./plan-forgetting.ts";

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
