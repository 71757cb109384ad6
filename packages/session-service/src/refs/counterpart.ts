import type { CatalogRow } from "@baton/session-catalog";
import type { SessionHeader } from "@baton/session-format";
import type { OpenedSession } from "@baton/session-import";
import { problemAt } from "@baton/session-import";
import { codeOf } from "@baton/session-store";
import { PARTS, type Service } from "../service.ts";
import { openStored, withOrigin } from "./open-stored.ts";

/** Baton's copy of another agent's session, if it has one. */
export async function copyOf(service: Service, { id, timestamp }: SessionHeader): Promise<CatalogRow | undefined> {
  const rows = await service[PARTS].catalog.find(id, { source: "baton" });
  return rows.find((row) => row.id === id && !row.damage && (row.origin || row.created === timestamp));
}

/** The session that Baton's copy was made from, if it is still there to read. */
export async function openOriginal(
  service: Service,
  { id, origin }: SessionHeader,
): Promise<OpenedSession | undefined> {
  if (!origin) return undefined;
  // Its agent may have moved it since, or gone on in another file.
  const listed = (await service[PARTS].catalog.find(id, { source: origin.source })).find((row) => row.id === id);
  const place = listed ?? (origin.path ? { path: origin.path } : undefined);
  const unlessGone = (error: unknown): undefined => {
    const isGone = ["not-found", "no-match", "unreadable-page"].includes(codeOf(error) ?? "");
    if (place && !isGone) service.notify({ kind: "problem", problem: problemAt(place.path, error) });
  };
  const opened = place && (await openStored(service, place).catch(unlessGone));
  if (opened?.session.header.id === id) return withOrigin(opened, origin.source);
  opened?.close();
  return undefined;
}
