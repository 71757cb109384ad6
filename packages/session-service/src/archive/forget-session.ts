import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { archivedKey, archiveProblem, isArchived, sessionIdOf, storageIdOf, withArchive } from "@baton/session-backup";
import { describeProblem, type SourceProblem } from "@baton/session-import";
import { messageOf, type SessionKey } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import { PARTS, type Service } from "../service.ts";
import { archivesToAsk, chosenArchive, defaultArchive, knownArchives } from "./archives.ts";
import { itemAt } from "./delete-session.ts";

export interface ForgetPlan {
  id: string;
  title: string;
  /** Baton's own files of the session, which are deleted. */
  own: string[];
  /** Another agent's, which Baton never deletes. While they are there, the session still lists. */
  kept: string[];
}

export interface ForgetOptions {
  /** One archive, in place of all that this machine has backed up to. */
  archive?: string;
  confirm?(plan: ForgetPlan): Promise<boolean>;
}

/**
 * Removes a session from Baton's store, the archives and the index for good. Undefined if it was not confirmed. Where
 * a place cannot be reached it does the rest, and then throws `incomplete`.
 */
export async function forgetSession(
  service: Service,
  ref: Ref,
  options: ForgetOptions = {},
): Promise<ForgetPlan | undefined> {
  const { catalog, archives } = service[PARTS];
  const locations = await archivesToAsk(service, options.archive);
  archives.retrySilent();
  const { plan, keys, problems: unseen } = await planForgetting(service, ref);
  if ((await options.confirm?.(plan)) === false) return undefined;

  for (const file of plan.own) removeWithBackups(service, file);
  const problems = new Map(unseen.map((problem) => [problem.place, problem]));
  for (const location of locations) {
    const { shown } = await chosenArchive(service, location);
    try {
      // An original that stays needs the mark that keeps it out of later backups.
      const create = location === defaultArchive(service) && plan.kept.length > 0;
      await withArchive(location, { create }, async (archive) => {
        for (const key of keys) await archive.forget(key);
        await archives.refresh(archive);
      });
      problems.delete(shown);
    } catch (error) {
      const problem = archiveProblem(knownArchives(service), shown, error);
      if (problem) problems.set(shown, problem);
    }
  }
  // The sync drops the session from what the index remembers of the archives.
  await catalog.sync({ only: () => false });
  const failures = Array.from(problems.values(), describeProblem);
  await catalog.remove(keys[0] as SessionKey).catch((error) => failures.push(messageOf(error)));
  if (failures.length === 0) return plan;
  const message = "The session is forgotten, except where Baton could not look. Try again once it can.";
  throw new SessionServiceError("incomplete", [message, ...failures].join("\n"));
}

/** An original and Baton's copy share an id and go together, and so do subagents that are stored apart. */
async function planForgetting(
  service: Service,
  ref: Ref,
): Promise<{ plan: ForgetPlan; keys: SessionKey[]; problems: SourceProblem[] }> {
  const { catalog, archives } = service[PARTS];
  const { path } = await resolveRef(service, ref);
  const item = isArchived(path) ? undefined : await itemAt(service, path);
  const id = item ? storageIdOf(item) : archivedKey(path).id;
  const { rows, problems } = (await catalog.sync({ idPrefix: id })).inventory();
  const { states } = await archives.list();
  const stored = states.filter((state) => sessionIdOf(state) === id);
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
  const title = item?.row?.title ?? stored[0]?.summary.title ?? "";
  return {
    plan: { id, title, own: locators(true), kept: locators(false) },
    keys: [...keys],
    problems: problems.filter(({ place }) => !live.has(place)),
  };
}

/** A repair or a migration leaves the earlier file beside the session. */
function removeWithBackups(service: Service, file: string): void {
  service[PARTS].store.remove(file);
  for (const name of readdirSync(dirname(file))) {
    if (name.startsWith(`${basename(file)}.`) && name.endsWith(".bak")) rmSync(join(dirname(file), name));
  }
}
