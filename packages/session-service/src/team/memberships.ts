import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { SessionCatalog } from "@baton/session-catalog";
import type { SourceProblem } from "@baton/session-import";
import {
  type Access,
  dropCopies,
  initSpace,
  type Membership,
  membershipsIn,
  newFolder,
  ownCopies,
  saveMembership,
  shownUrl,
  TeamSource,
  teamRemote,
} from "@baton/session-team";
import { SessionServiceError } from "../errors.ts";
import { PARTS, type Service } from "../service.ts";
import { pushedFromHere } from "./push-memo.ts";

const teamsDir = ({ ownDir }: Service): string => join(ownDir, "teams");

export const allMemberships = (service: Service): Membership[] =>
  membershipsIn(teamsDir(service)).filter(({ left }) => !left);

/** The teams that were left, and still have sessions of the user's. */
export const formerMemberships = (service: Service): Membership[] =>
  membershipsIn(teamsDir(service)).filter(({ left }) => left);

export const accessTo = ({ env, home }: Service, { url }: Pick<Access, "url">): Access => ({
  url,
  env: { HOME: home, ...env },
});

/** The team has an index of its own, so that it slows no other command, and leaving drops all of it. */
export const teamCatalog = (
  service: Service,
  membership: Membership,
  refresh?: () => Promise<SourceProblem | undefined>,
): SessionCatalog =>
  service[PARTS].catalogWith(new TeamSource(membership, refresh), {
    author: membership.role,
    indexPath: join(membership.folder, "catalog", "index.db"),
  });

/** A repository with no remote goes by its folder, which a clone of it has for a remote. */
function thisRepository(service: Service, folder = service.cwd): Pick<Membership, "root" | "remotes"> | undefined {
  const { root, remotes } = service[PARTS].catalog.repositoryAt(folder) ?? {};
  return root && remotes ? { root, remotes: (remotes.length > 0 ? remotes : [root]).map(teamRemote) } : undefined;
}

/** By the clone's first remote alone. A private fork also has the team's for its upstream, and has not joined. */
export const isCloneOf = (service: Service, { remotes }: Membership, folder = service.cwd): boolean =>
  remotes.includes(thisRepository(service, folder)?.remotes[0] ?? "");

function findMembership(service: Service): Membership | undefined {
  const fitting = allMemberships(service).filter((one) => isCloneOf(service, one));
  return fitting.find(({ remotes }) => remotes[0] === thisRepository(service)?.remotes[0]) ?? fitting[0];
}

const joinedInThisFolder = (service: Service): Membership | undefined =>
  allMemberships(service).find(({ root }) => root === thisRepository(service)?.root);

/** For taking back and leaving, which must work after the clone's remote has changed too. */
export const membershipToUndo = async (service: Service): Promise<Membership> =>
  (!findMembership(service) && joinedInThisFolder(service)) || membershipHere(service);

/** Of the repository that the service is in. If the clone that joined is gone, this one takes its place. */
export async function membershipHere(service: Service): Promise<Membership> {
  const membership = findMembership(service);
  if (!membership) {
    const message = joinedInThisFolder(service)
      ? "This clone's remote has changed since it joined its team. Run baton team leave, and join again."
      : "This repository is in no team. To join one: baton team join URL";
    throw new SessionServiceError("no-team", message);
  }
  const { root } = membership;
  if (existsSync(root) && isCloneOf(service, membership, root)) return membership;
  const moved = { ...membership, root: thisRepository(service)?.root ?? root };
  dropCopies(moved);
  await saveMembership(moved);
  return moved;
}

/** For an administrator: makes the schema and the role `baton_team`, or brings the schema up to date. */
export async function initTeam(service: Service, url: string): Promise<{ url: string; from: number; to: number }> {
  return { url: shownUrl(url), ...(await initSpace(accessTo(service, { url }))) };
}

/** Ties this repository to a team space. It sends nothing, and keeps no password. */
export async function joinTeam(service: Service, url: string): Promise<{ url: string; role: string }> {
  const [shown, repository, before] = [shownUrl(url), thisRepository(service), findMembership(service)];
  if (!repository)
    throw new SessionServiceError("bad-options", "A team is joined for a repository. Run this in a clone.");
  if (before && before.url !== shown)
    throw new SessionServiceError(
      "bad-options",
      `This repository is in the team at ${before.url}\nRun baton team leave first.`,
    );
  const { role } = await ownCopies(accessTo(service, { url }));
  const folder = before?.folder ?? newFolder(teamsDir(service), shown, repository.remotes);
  if (before && before.root !== repository.root) dropCopies(before);
  await saveMembership({ ...repository, url: shown, role, folder });
  if (shown !== url) {
    const message =
      "The password is not kept. Put it in ~/.pgpass as HOST:PORT:DATABASE:ROLE:PASSWORD with the mode 0600, or in PGPASSWORD.";
    await ownCopies(accessTo(service, { url: shown })).catch(() => service.notify({ kind: "warning", message }));
  }
  return { url: shown, role };
}

/** Unties this repository, and drops all that was fetched. What was pushed stays with the team, and is noted for `--forget`. */
export async function leaveTeam(service: Service): Promise<{ url: string }> {
  const membership = await membershipToUndo(service);
  const left = await ownCopies(accessTo(service, membership)).then(
    ({ copies }) => copies.flatMap(({ id, digest }) => (digest ? id : [])),
    () => pushedFromHere(membership),
  );
  rmSync(membership.folder, { recursive: true, force: true });
  if (left.length > 0) await saveMembership({ ...membership, left });
  return { url: membership.url };
}
