import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { openSession, type SourceProblem } from "@baton/session-import";
import { type CopyKey, changeCopy, fetchedCopies, type Membership } from "@baton/session-team";
import { readStream } from "../secrets/scan-file.ts";
import type { Service } from "../service.ts";
import { accessTo, allMemberships, formerMemberships, teamCatalog } from "../team/memberships.ts";
import { fetchNow, teamProblem } from "../team/with-team.ts";
import { Scrubber } from "./scrubber.ts";
import type { SecretSearch } from "./secret-search.ts";

const NAME = "copy.jsonl.gz";

/** A team's copy that holds a secret. */
export interface TeamCopy extends CopyKey {
  place: string;
  count: number;
  membership: Membership;
  author: string;
}

/** Looks in every member's copies, since the secret may have passed through their sessions too. */
export async function soiledCopies(
  service: Service,
  search: SecretSearch,
  problems: SourceProblem[],
): Promise<TeamCopy[]> {
  const found: TeamCopy[] = [];
  for (const { url } of formerMemberships(service).filter(({ left }) => left?.length)) {
    const message = `What you pushed to ${url} before leaving that team is not scrubbed. To scrub it, join again.`;
    service.notify({ kind: "warning", message });
  }
  for (const membership of allMemberships(service)) {
    await fetchNow(service, membership).catch((error) =>
      problems.push(
        teamProblem(membership, error, "The team's copies may hold the secret. Scrub again once it answers."),
      ),
    );
    for (const { path } of fetchedCopies(membership)) {
      const count = await new Scrubber(search).countIn(readStream(path), NAME);
      if (count === 0) continue;
      const { id, origin, team } = (await openSession(path)).session.header;
      const [agent = "", author = ""] = [origin?.source, team?.author];
      found.push({ place: `${membership.url}#${author}/${agent}/${id}`, count, membership, author, agent, id });
    }
  }
  return found;
}

/** Set for another member's copy, which only they can change. */
export function obstacleInTeam({ place, author, id, membership }: TeamCopy): SourceProblem | undefined {
  const remedy = `Ask them to run: baton team withdraw ${id}`;
  return author === membership.role
    ? undefined
    : { place, cause: `${author} pushed it, and only they can change it`, remedy };
}

export async function scrubCopy(service: Service, copy: TeamCopy, search: SecretSearch): Promise<void> {
  const scrubbed = (content: Uint8Array): Promise<Buffer> =>
    buffer(new Scrubber(search).file(Readable.from([content]), NAME));
  await changeCopy(accessTo(service, copy.membership), copy, scrubbed);
  await fetchNow(service, copy.membership);
}

/** Each holds this user's own sessions too. */
export function clearTeamIndexes(service: Service): void {
  for (const membership of allMemberships(service)) teamCatalog(service, membership).clear();
}
