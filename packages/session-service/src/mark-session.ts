import { type Marks, markKey } from "@baton/session-catalog";
import type { Session } from "@baton/session-format";
import { type SessionKey, samePath } from "@baton/session-store";
import { SessionServiceError } from "./errors.ts";
import { type Ref, resolveRef } from "./refs/resolve-ref.ts";
import { PARTS, type Service } from "./service.ts";

const LONGEST_NAME = 1000;

/** Names, stars or hides any agent's session, or one that Baton is running. None of its files is changed. */
export async function markSession(
  service: Service,
  ref: Ref | { session: Session },
  marks: Marks,
): Promise<SessionKey> {
  const name = marks.name?.replace(/\s+/g, " ").trim();
  if (name && name.length > LONGEST_NAME)
    throw new SessionServiceError("bad-options", `A name can have at most ${LONGEST_NAME} characters.`);
  const isLive = typeof ref === "object" && "session" in ref;
  const key = isLive ? markKey({ ...ref.session.header, source: "baton" }) : await keyOf(service, ref);
  await service[PARTS].catalog.marks.set(key, { ...marks, name });
  if (marks.hidden) await (await import("./team/take-back.ts")).hideFromTeams(service);
  return key;
}

async function keyOf(service: Service, ref: Ref): Promise<SessionKey> {
  const { path, key } = await resolveRef(service, ref);
  const snapshot = await service[PARTS].catalog.sync({ idPrefix: key?.id, skipEvidence: true });
  const rows = [...snapshot.inventory().rows.flatMap(({ row }) => row ?? []), ...snapshot.find(key?.id ?? "").rows];
  const row = rows.find((one) => one.path === path) ?? rows.find((one) => samePath(one.path, path));
  if (row) return markKey(row);
  throw new SessionServiceError("no-match", `${path} is in no agent's store. Import it first, with /import.`);
}
