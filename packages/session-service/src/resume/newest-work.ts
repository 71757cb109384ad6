import { isArchived } from "@baton/session-backup";
import type { CatalogRow } from "@baton/session-catalog";
import { compareCopy } from "@baton/session-store";
import { openStored, withOrigin } from "../refs/open-stored.ts";
import type { Resolved } from "../refs/resolve-ref.ts";
import { ownerOf, PARTS, type Service } from "../service.ts";

export type StoredSession = Pick<CatalogRow, "id" | "source" | "cwd" | "path" | "key" | "isSubagent">;

/** Of another agent's session and Baton's copy of it, the one that was worked on last. Else the session itself. */
export async function withNewestWork(service: Service, resolved: Resolved): Promise<StoredSession> {
  const { catalog } = service[PARTS];
  const listed = resolved.key && (await catalog.find(resolved.key.id, { source: resolved.key.agent }));
  const named = listed?.find(({ path }) => path === resolved.path) ?? (await describeFile(service, resolved));
  // A file outside the stores is no agent's, and whoever names the copy's file wants the work in it.
  if (isArchived(named.path) || (named.source === "baton" && !resolved.key)) return named;

  const rowOf = async (source: string): Promise<CatalogRow | undefined> =>
    (await catalog.find(named.id, { source })).find(({ id, damage }) => id === named.id && !damage);
  const copy = await rowOf("baton");
  const original = named.source === "baton" ? copy?.origin && (await rowOf(copy.origin.source)) : named;
  if (!copy || !original || isArchived(copy.path)) return named;
  if (isArchived(original.path)) return copy;
  return (await newerOf(service, copy, original)) ?? named;
}

/** Undefined if they only share an id. */
async function newerOf(
  service: Service,
  copy: StoredSession,
  original: StoredSession,
): Promise<StoredSession | undefined> {
  const ours = await openStored(service, copy);
  try {
    const theirs = await openStored(service, original);
    try {
      const comparison = compareCopy(ours.session, withOrigin(theirs, original.source));
      if (!comparison) return undefined;
      const { relation, newest } = comparison;
      if (relation === "ahead" || (relation === "diverged" && newest === "copy")) return copy;
      // Where the copy is the newer, opening it says so.
      if (relation === "diverged")
        service.notify({ kind: "diverged", agent: original.source, shown: "original", other: copy.path });
      return original;
    } finally {
      theirs.close();
    }
  } finally {
    ours.close();
  }
}

async function describeFile(service: Service, resolved: Resolved): Promise<StoredSession> {
  const { path, key } = resolved;
  const { session, close } = await openStored(service, resolved, { skip: ["subagents", "images"], forResume: true });
  close();
  const { id, cwd } = session.header;
  const locates = service.agents.find((agent) => agent.locates?.(path));
  const source = key?.agent ?? locates?.name ?? ownerOf(service, path) ?? "baton";
  return { id, source, cwd, path, key: key ?? { agent: source, id, locator: path } };
}
