import { type Evidence, oneSpelling } from "./evidence.ts";
import { keyOf, type Repositories } from "./repositories.ts";

/** A session whose folder is not on this machine, with the evidence of each of its files. */
export interface Claimant {
  cwd: string;
  time: number;
  evidence: Evidence[];
}

/** A folder such as `~/tmp` is used for something else after a while. */
const AT_THAT_TIME_MS = 90 * 86_400_000;

type Claim = (claimant: Claimant) => string | undefined;

/**
 * The repository of each session, by the strongest evidence that it or the sessions of its folder have. A claim never
 * passes to another folder: one such as `~/code` holds many repositories.
 */
export function settleClaims(
  claimants: Claimant[],
  repositories: Repositories,
  cloneWith: ReadonlyMap<string, string>,
): Map<Claimant, string> {
  const inClone = (commits: string[]): string | undefined =>
    commits.map((commit) => repositories.idOf(cloneWith.get(commit) ?? "")).find(Boolean);
  const byMade: Claim = ({ evidence }) => inClone(evidence.flatMap(({ made }) => made));
  const bySeen: Claim = ({ evidence }) => inClone(evidence.flatMap(({ seen }) => seen));

  // The other names of the clones here: a fork's, and those from before a rename, under which commits were made.
  const aliases = new Map<string, string>();
  for (const claimant of claimants) {
    for (const { together = [] } of claimant.evidence) {
      const clone = together.map((remote) => repositories.idOf(remote)).find(Boolean);
      for (const remote of clone ? together : []) aliases.set(keyOf(remote), clone as string);
    }
    const [remote] = heaviestFirst(claimant, "remotes");
    if (!remote) continue;
    // A copy has the old commits too, so one that was only seen counts only where the name was just respelled.
    const seenIn = bySeen(claimant);
    const clone = byMade(claimant) ?? (seenIn && lettersOf(seenIn) === lettersOf(remote) ? seenIn : undefined);
    if (clone) aliases.set(keyOf(remote), clone);
  }
  const spellings = new Map<string, string>();
  const byRemote = (claimant: Claimant, kind: "remotes" | "below"): string | undefined => {
    const remotes = heaviestFirst(claimant, kind);
    const [first] = remotes;
    if (first && !spellings.has(keyOf(first))) spellings.set(keyOf(first), first);
    const here = remotes.map((remote) => repositories.idOf(remote) ?? aliases.get(keyOf(remote)));
    return (kind === "remotes" ? here.find(Boolean) : here[0]) ?? (first && spellings.get(keyOf(first)));
  };

  const settled = new Map<Claimant, string>();
  for (const claim of [(one) => byRemote(one, "remotes") ?? byMade(one), bySeen] satisfies Claim[]) {
    const byFolder = new Map<string, [number, string][]>();
    const open = claimants.filter((claimant) => {
      const repository = settled.has(claimant) ? undefined : claim(claimant);
      if (!repository) return !settled.has(claimant);
      settled.set(claimant, repository);
      const [cwd, time] = [oneSpelling(claimant.cwd), claimant.time];
      if (!byFolder.get(cwd)?.push([time, repository])) byFolder.set(cwd, [[time, repository]]);
      return false;
    });
    for (const claimant of open) {
      const distance = ([time]: [number, string]): number => Math.abs(time - claimant.time);
      const nearest = byFolder
        .get(oneSpelling(claimant.cwd))
        ?.reduce((best, next) => (distance(next) < distance(best) ? next : best));
      if (nearest && distance(nearest) <= AT_THAT_TIME_MS) settled.set(claimant, nearest[1]);
    }
  }
  for (const claimant of claimants) {
    const repository = settled.has(claimant) ? undefined : byRemote(claimant, "below");
    if (repository) settled.set(claimant, repository);
  }
  return settled;
}

const lettersOf = (remote: string): string => keyOf(remote).replace(/[-_.]/g, "");

export function heaviestFirst({ evidence }: Claimant, kind: "remotes" | "below"): string[] {
  const weights = evidence.flatMap((one) => Object.entries(one[kind]));
  return weights.sort((a, b) => b[1] - a[1]).map(([remote]) => remote);
}
