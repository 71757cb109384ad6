import { markKey } from "@baton/session-catalog";
import { type Session, type SystemState, withHeader } from "@baton/session-format";
import type { OpenedSession, OpenOptions } from "@baton/session-import";
import { codeOf, compareCopy, unlessFailing } from "@baton/session-store";
import { foreignOwner, ownerOf, PARTS, type Service } from "../service.ts";
import { copyOf, openOriginal } from "./counterpart.ts";
import { openStored, withOrigin } from "./open-stored.ts";
import { type Ref, type Resolved, resolveRef } from "./resolve-ref.ts";

/** A session that the caller has open, such as a running one. */
export interface LiveSession {
  session: Session;
  /** The file that it was read from. */
  path: string;
  /** The running agent's prompt and tools. */
  system?: SystemState;
}

/** Reads a session for as long as `use` takes. Damage is reported. Nothing is copied or changed. */
export async function withSession<Result>(
  service: Service,
  ref: Ref,
  use: (opened: OpenedSession) => Result | Promise<Result>,
  options?: OpenOptions,
): Promise<Result> {
  return withResolved(service, await resolveRef(service, ref), use, options);
}

/** As `withSession`. Where several files have the session's id, it takes the one in which `use` finds its entry. */
export async function withSessionAt<Result>(
  service: Service,
  ref: Ref | Resolved,
  use: (opened: OpenedSession) => Result | Promise<Result>,
): Promise<Result> {
  const resolved = typeof ref === "object" && "path" in ref ? ref : await resolveRef(service, ref);
  const [next, ...otherPaths] = resolved.otherPaths ?? [];
  return withResolved(service, resolved, use).catch(async (error) => {
    if (codeOf(error) !== "no-entry" || next === undefined) throw error;
    return withSessionAt(service, { ...(await resolveRef(service, next)), otherPaths }, use);
  });
}

export async function withResolved<Result>(
  service: Service,
  resolved: Resolved,
  use: (opened: OpenedSession) => Result | Promise<Result>,
  options?: OpenOptions,
): Promise<Result> {
  const newest = await openNewest(service, resolved, { nativeSubagents: true, ...options });
  const opened = resolved.key && !options?.forResume ? withGivenName(service, resolved.key.agent, newest) : newest;
  try {
    // A skim that `use` finds wanting is read again, and would report twice.
    if (!options?.skim) reportDamage(service, opened);
    const result = await use(opened);
    if (options?.skim) reportDamage(service, opened);
    return result;
  } finally {
    opened.close();
  }
}

export function withLiveOrStored<Result>(
  service: Service,
  source: Ref | LiveSession,
  use: (source: LiveSession) => Promise<Result>,
  options?: OpenOptions,
): Promise<Result> {
  return typeof source === "object" && "session" in source ? use(source) : withSession(service, source, use, options);
}

export function reportDamage(service: Service, { path, session: { problems } }: OpenedSession): void {
  if (problems.length > 0) service.notify({ kind: "damage", path, problems });
}

/** The name from `baton rename` is in no file of the session. A list has named marks that cannot be read. */
function withGivenName(service: Service, agent: string, opened: OpenedSession): OpenedSession {
  const { session } = opened;
  const key = markKey({ ...session.header, source: opened.source === "native" ? agent : opened.source });
  const title = unlessFailing(() => service[PARTS].catalog.marks.get(key))?.name;
  if (!title) return opened;
  const titleEntryId = session.nodes.findLast(({ type }) => type === "session_info")?.id;
  return { ...opened, session: withHeader(session, { ...session.header, title, titleEntryId }) };
}

/** A path gives that file. A key gives the session's newest content, whether its agent or Baton's copy holds that. */
async function openNewest(service: Service, resolved: Resolved, options?: OpenOptions): Promise<OpenedSession> {
  const { key, path } = resolved;
  const opened = await openStored(service, resolved, options);
  const { header } = opened.session;
  const agent = key && key.agent !== "baton" ? key.agent : undefined;
  const isCopy = !agent && opened.source === "native" && header.origin && ownerOf(service, path) === "baton";
  let other: OpenedSession | undefined;
  const close = (): void => {
    opened.close();
    other?.close();
  };
  try {
    const stored = agent && (await copyOf(service, header));
    other = stored ? await openStored(service, stored) : isCopy ? await openOriginal(service, header) : undefined;
    if (!other) return opened;
    const [copy, original] = agent ? [other, withOrigin(opened, agent)] : [opened, other];
    const comparison = compareCopy(copy.session, original);
    if (!comparison) return { ...opened, close };

    const { relation, newest, merged } = comparison;
    const owner = agent ?? header.origin?.source ?? foreignOwner(service, original.path) ?? original.source;
    if (!key) {
      if (relation === "grown" || relation === "diverged")
        service.notify({ kind: "stale-copy", agent: owner, id: header.id });
      return { ...opened, close };
    }
    const [shown, hidden] = newest === "copy" ? [copy, original] : [original, copy];
    if (relation === "diverged") service.notify({ kind: "diverged", agent: owner, shown: newest, other: hidden.path });
    return { ...shown, session: merged, close };
  } catch (error) {
    close();
    throw error;
  }
}
