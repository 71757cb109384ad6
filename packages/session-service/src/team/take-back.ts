import type { SourceProblem } from "@baton/session-import";
import { platform } from "@baton/session-store";
import { type Access, type Membership, ownCopies, removeCopies } from "@baton/session-team";
import { SessionServiceError } from "../errors.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import { PARTS, type Service } from "../service.ts";
import { accessTo, allMemberships, membershipHere, teamCatalog } from "./memberships.ts";
import { fetchNow, teamProblem, withTeam } from "./with-team.ts";

/** Takes one of the user's sessions back from everyone. No later push sends it, unless that names it. */
export async function withdrawFromTeam(service: Service, ref: Ref): Promise<{ id: string }> {
  const membership = await membershipHere(service);
  const access = accessTo(service, membership);
  const pushed = (await ownCopies(access)).copies.filter(({ digest }) => digest !== null);
  // By the start of its id first, since another member may have a session with that id too.
  const started = pushed.filter(({ id }) => typeof ref === "string" && ref !== "" && id.startsWith(ref));
  const id = new Set(started.map(({ id }) => id)).size === 1 ? started[0]?.id : await idOf(service, ref);
  const removed = await removeCopies(
    access,
    pushed.filter((copy) => copy.id === id),
    "withdrawn",
  );
  if (!id || removed.length === 0)
    throw new SessionServiceError("bad-options", "You have pushed no such session. Only its author can withdraw one.");
  await fetchNow(service, membership);
  return { id };
}

/** `last` is the user's own. A name may be that of a session which only the team still has. */
async function idOf(service: Service, ref: Ref): Promise<string | undefined> {
  const { key } = await resolveRef(service, ref).catch(async () => resolveRef(await withTeam(service), ref));
  return key?.id;
}

/** Removes the user's copies of the sessions that are hidden on this machine. */
export async function removeHidden(
  service: Service,
  membership: Membership,
  access: Access = accessTo(service, membership),
): Promise<void> {
  const hidden = service[PARTS].catalog.marks.read().records.filter(({ hidden }) => hidden);
  if (hidden.length > 0) await removeCopies(access, hidden, "hidden");
}

/** After `hide`. Where a team is out of reach, the next fetch or push does it. */
export async function hideFromTeams(service: Service): Promise<void> {
  for (const membership of allMemberships(service)) {
    await fetchNow(service, membership).catch((error) => {
      const { place, cause } = teamProblem(membership, error);
      const message = `If it was pushed, the team at ${place} has it until your next push or fetch: ${cause}`;
      service.notify({ kind: "warning", message });
    });
  }
}

/** For `--forget`: withdraws a session from every team, and clears it from their indexes. Gives where that failed. */
export async function forgetInTeams(service: Service, id: string): Promise<SourceProblem[]> {
  const problems: SourceProblem[] = [];
  for (const membership of allMemberships(service)) {
    try {
      await teamCatalog(service, membership).remove({ agent: "baton", id });
      await removeCopies(
        accessTo(service, membership),
        service.agents.map(({ name }) => ({ agent: name, id })),
        "withdrawn",
      );
      await fetchNow(service, membership);
    } catch (error) {
      const remedy = `If it was pushed, the team still has it. In ${membership.root}, run: baton team withdraw ${platform.shellWord(id)}`;
      problems.push({ ...teamProblem(membership, error), remedy });
    }
  }
  return problems;
}
