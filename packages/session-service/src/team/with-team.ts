import { counted } from "@baton/session-format";
import type { SourceProblem } from "@baton/session-import";
import { codeOf, messageOf } from "@baton/session-store";
import {
  type Access,
  dropCopies,
  type Fetched,
  fetchCopies,
  fetchedCopies,
  lastFetch,
  type Membership,
  removeCopies,
  saveMembership,
} from "@baton/session-team";
import { PARTS, type Service } from "../service.ts";
import { accessTo, membershipHere, teamCatalog } from "./memberships.ts";

/** A server that runs for long asks the team again after this time. */
const ASK_AGAIN_MS = 30_000;
const CONNECT_TIMEOUT_MS = 3000;

export interface TeamOptions {
  /** Hears of a fetch that takes a while. */
  onProgress?(progress: { done: number; total: number }): void;
}

/**
 * A service whose lists, searches, blame, usage and REFs take in the members' sessions of this repository. It fetches
 * what changed. Where it cannot, it answers from the last fetch, and each answer has a problem that says how old that is.
 */
export async function withTeam(service: Service, options: TeamOptions = {}): Promise<Service> {
  const membership = await membershipHere(service);
  let problem = await tryFetch(service, membership, options);
  let askedAt = Date.now();
  async function refresh(): Promise<SourceProblem | undefined> {
    if (Date.now() - askedAt < ASK_AGAIN_MS) return problem;
    askedAt = Date.now();
    // After `team leave`, a server that still runs must not fetch it all again.
    problem = await membershipHere(service).then(
      () => tryFetch(service, membership),
      (error) => ({ place: membership.url, cause: messageOf(error), remedy: "Start this again without --team." }),
    );
    return problem;
  }
  const catalog = teamCatalog(service, membership, refresh);
  return { ...service, author: membership.role, [PARTS]: { ...service[PARTS], catalog } };
}

export interface TeamStatus {
  url: string;
  role: string;
  /** How many of this repository's sessions are on this machine, the user's own among them. */
  sessions: number;
  lastFetch?: Date;
  problem?: SourceProblem;
}

/** Fetches what changed, and says how this repository stands with its team. */
export async function fetchTeam(service: Service, options: TeamOptions = {}): Promise<TeamStatus> {
  const membership = await membershipHere(service);
  const problem = await tryFetch(service, membership, options);
  const { url, role } = membership;
  return { url, role, sessions: fetchedCopies(membership).length, lastFetch: lastFetch(membership), problem };
}

/** Fetches, and takes the text of what has gone out of the index too. A role that is no longer a member keeps nothing. */
export async function fetchNow(
  service: Service,
  membership: Membership,
  { onProgress }: TeamOptions = {},
): Promise<Fetched> {
  const access = { ...accessTo(service, membership), connectTimeoutMs: CONNECT_TIMEOUT_MS };
  let hasLost = false;
  const onRemoval = (): void => {
    hasLost = true;
  };
  try {
    await removeHidden(service, membership, access);
    const fetched = await fetchCopies(access, membership, {
      onRemoval,
      onProgress: (done, total) => onProgress?.({ done, total }),
    });
    if (fetched.role !== membership.role) await saveMembership(Object.assign(membership, { role: fetched.role }));
    return fetched;
  } catch (error) {
    if (codeOf(error) === "not-a-member") {
      onRemoval();
      dropCopies(membership);
    }
    throw error;
  } finally {
    if (hasLost) await teamCatalog(service, membership).sync({ only: () => false });
  }
}

/** Takes back the sessions that are hidden on this machine. `hide` may have been offline, or have run on another one. */
export async function removeHidden(
  service: Service,
  membership: Membership,
  access: Access = accessTo(service, membership),
): Promise<void> {
  const hidden = service[PARTS].catalog.marks.read().records.filter(({ hidden }) => hidden);
  if (hidden.length > 0) await removeCopies(access, hidden);
}

async function tryFetch(
  service: Service,
  membership: Membership,
  options?: TeamOptions,
): Promise<SourceProblem | undefined> {
  try {
    await fetchNow(service, membership, options);
    return undefined;
  } catch (error) {
    const { cause, remedy } = teamProblem(membership, error);
    const time = lastFetch(membership);
    const state = time
      ? `The team's sessions are those of the last fetch, ${agoText(time)} ago.`
      : "Nothing was fetched whole, so the team's sessions are missing.";
    return { place: membership.url, cause, remedy: `${state} ${remedy}`.trim() };
  }
}

export function teamProblem({ url }: Membership, error: unknown, remedy = ""): SourceProblem {
  const [cause = "", own = remedy] = messageOf(error).split("\n");
  return { place: url, cause: cause.split(`${url}: `).at(-1) as string, remedy: own };
}

function agoText(time: Date): string {
  const minutes = Math.max(Math.floor((Date.now() - +time) / 60_000), 0);
  if (minutes < 120) return minutes < 1 ? "less than a minute" : counted(minutes, "minute");
  return minutes < 48 * 60 ? counted(Math.floor(minutes / 60), "hour") : counted(Math.floor(minutes / 1440), "day");
}
