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

const teamsDir = ({ ownDir }: Service): string => join(ownDir, "teams");

export const allMemberships = (service: Service): Membership[] => membershipsIn(teamsDir(service));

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

const isOf = ({ remotes }: Membership, repository: ReturnType<typeof thisRepository>): boolean =>
  repository?.remotes.some((remote) => remotes.includes(remote)) ?? false;

const findMembership = (service: Service): Membership | undefined =>
  allMemberships(service).find((one) => isOf(one, thisRepository(service)));

/** Of the repository that the service is in. If the clone that joined is gone, this one takes its place. */
export async function membershipHere(service: Service): Promise<Membership> {
  const membership = findMembership(service);
  if (!membership)
    throw new SessionServiceError("no-team", "This repository is in no team. To join one: baton team join URL");
  const { root } = membership;
  if (existsSync(root) && isOf(membership, thisRepository(service, root))) return membership;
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

/** Unties this repository, and drops all that was fetched. What was pushed stays with the team. */
export async function leaveTeam(service: Service): Promise<{ url: string }> {
  const { url, folder } = await membershipHere(service);
  rmSync(folder, { recursive: true, force: true });
  return { url };
}
