import { markKey } from "@baton/session-catalog";
import type { SourceProblem } from "@baton/session-import";
import { platform } from "@baton/session-store";
import { type CopyKey, ownCopies, removeCopies, saveMembership } from "@baton/session-team";
import { SessionServiceError } from "../errors.ts";
import { ancestorsOf } from "../find/families.ts";
import { findSessions } from "../find/list-sessions.ts";
import { type Ref, resolveRef } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { accessTo, allMemberships, formerMemberships, membershipToUndo, teamCatalog } from "./memberships.ts";
import { fetchNow, teamProblem, withTeam } from "./with-team.ts";

/** Takes one of the user's sessions back from everyone, or keeps it from going. No later push sends it, unless that names it. */
export async function withdrawFromTeam(service: Service, ref: Ref): Promise<{ id: string }> {
  const membership = await membershipToUndo(service);
  const access = accessTo(service, membership);
  const { copies } = await ownCopies(access);
  const { rows } = await findSessions(service, { all: true, hidden: "too" });
  const own: CopyKey[] = [...copies, ...rows.map(markKey)];
  // By the start of its id first, since another member may have a session with that id too.
  const started = own.filter(({ id }) => typeof ref === "string" && ref !== "" && id.startsWith(ref));
  const id = new Set(started.map(({ id }) => id)).size === 1 ? started[0]?.id : await idOf(service, ref);
  const keys = own.filter((key) => key.id === id);
  if (!id || keys.length === 0)
    throw new SessionServiceError("bad-options", "You have no such session. Only its author can withdraw one.");
  await removeCopies(access, keys, true);
  await fetchNow(service, membership);
  for (const row of rows.filter((row) => copies.some((copy) => copy.digest && copy.id === row.id && copy.id !== id))) {
    if (row.parentSession !== id && !ancestorsOf(row, rows).some((one) => one.id === id)) continue;
    const message = `The team still has ${row.id}, which repeats it. To take that back too: baton team withdraw ${row.id}`;
    service.notify({ kind: "warning", message });
  }
  return { id };
}

/** A name may be that of a session which only the team still has. */
async function idOf(service: Service, ref: Ref): Promise<string | undefined> {
  const { key } = await resolveRef(service, ref).catch(async () => resolveRef(await withTeam(service), ref));
  return key?.id;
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
  const keys = service.agents.map(({ name }) => ({ agent: name, id }));
  const former = formerMemberships(service).filter(({ left }) => left?.includes(id));
  for (const membership of [...allMemberships(service), ...former]) {
    const { left, root } = membership;
    try {
      if (!left) await teamCatalog(service, membership).remove({ agent: "baton", id });
      await removeCopies(accessTo(service, membership), keys);
      if (left) await saveMembership({ ...membership, left: left.filter((one) => one !== id) });
      else await fetchNow(service, membership);
    } catch (error) {
      const how = `In ${root}, ${left ? "join it again and " : ""}run: baton team withdraw ${platform.shellWord(id)}`;
      problems.push({ ...teamProblem(membership, error), remedy: `If it was pushed, the team still has it. ${how}` });
    }
  }
  return problems;
}
