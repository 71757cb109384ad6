import { basename } from "node:path";
import { archivedKey, isArchived, type ListedState, locatorOf, sessionIdOf, storageIdOf } from "@baton/session-backup";
import type { CatalogRow } from "@baton/session-catalog";
import type { SourceProblem } from "@baton/session-import";
import type { SessionKey } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { familyOf } from "../find/families.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import { ownerOf, PARTS, type Service } from "../service.ts";
import { itemAt } from "./delete-session.ts";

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

interface Relative extends Pick<CatalogRow, "id" | "source"> {
  /** Whether Baton's store or an archive has it, and not only another agent. */
  isKeptByBaton: boolean;
}

/** An original and Baton's copy share an id and go together, and so do subagents that are stored apart. */
export async function planForgetting(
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
