import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { SessionKey } from "@baton/session-archive";
import { codeOf, messageOf, SessionServiceError } from "../errors.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { archivedKey, isArchived } from "./archived-sessions.ts";
import { chosenArchive, defaultArchive, knownArchives, withArchive } from "./archives.ts";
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

/** Removes a session from Baton's store, the archives and the index for good. Undefined if it was not confirmed. */
export async function forgetSession(
  service: Service,
  ref: Ref,
  options: ForgetOptions = {},
): Promise<ForgetPlan | undefined> {
  const { plan, keys } = await planForgetting(service, ref);
  const chosen = options.archive === undefined ? undefined : await chosenArchive(service, options.archive);
  const locations = chosen ? [chosen.location] : knownArchives(service);
  if ((await options.confirm?.(plan)) === false) return undefined;

  for (const file of plan.own) removeWithBackups(service, file);
  const failures: string[] = [];
  for (const location of locations) {
    const isDefault = location === defaultArchive(service);
    try {
      // An original that stays needs the mark that keeps it out of later backups.
      await withArchive(location, { create: isDefault && plan.kept.length > 0 }, async (archive) => {
        for (const key of keys) await archive.forget(key);
        await service.archives.refresh(archive);
      });
    } catch (error) {
      if (!isDefault || codeOf(error) !== "no-archive") failures.push(messageOf(error));
    }
  }
  // Any scan takes what has vanished out of the cache and the index.
  await service.catalog.list({ limit: 1 });
  if (failures.length === 0) return plan;
  const message = `The session is forgotten, except where an archive is out of reach. Try again once it is back.`;
  throw new SessionServiceError("write-failed", [message, ...failures].join("\n"));
}

/** An original and Baton's copy share an id and go together, and so do subagents that are stored apart. */
async function planForgetting(service: Service, ref: Ref): Promise<{ plan: ForgetPlan; keys: SessionKey[] }> {
  const { path } = await resolveRef(service, ref);
  const item = isArchived(path) ? undefined : await itemAt(service, path);
  const id = item ? (await import("./backup-sources.ts")).idOf(item) : archivedKey(path).id;
  const states = await service.archives.states();
  const stored = states.filter((state) => state.id === id);
  if (!item && stored.length === 0)
    throw new SessionServiceError("not-archived", `No archived session matches '${id}'.`);

  const live = new Map(
    [...(await service.catalog.inventory({ id })), ...(item ? [item] : [])].map((one) => [one.locator, one.agent]),
  );
  const agents = new Set([...live.values(), ...stored.map(({ agent }) => agent)]);
  const keys = new Set<SessionKey>(Array.from(agents, (agent) => ({ agent, id })));
  for (const parent of keys) {
    for (const state of states) if (state.agent === parent.agent && state.summary.partOf === parent.id) keys.add(state);
  }
  const locators = (isOwn: boolean): string[] =>
    [...live.keys()].filter((one) => (live.get(one) === "baton") === isOwn);
  const title = item?.row?.title ?? stored[0]?.summary.title ?? "";
  return { plan: { id, title, own: locators(true), kept: locators(false) }, keys: [...keys] };
}

/** A repair or a migration leaves the earlier file beside the session. */
function removeWithBackups(service: Service, file: string): void {
  service.store.remove(file);
  for (const name of readdirSync(dirname(file))) {
    if (name.startsWith(`${basename(file)}.`) && name.endsWith(".bak")) rmSync(join(dirname(file), name));
  }
}
