import type { Evidence } from "./evidence.ts";
import { keyOf, type Repositories } from "./repositories.ts";

/** A session whose folder is not on this machine, with the evidence of each of its files. */
export interface Claimant {
  cwd: string;
  time: number;
  evidence: Evidence[];
}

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

  // A repository that was renamed has the commits made under its old name. A fork has its parent's too, and another owner.
  const renamed = new Map<string, string>();
  for (const claimant of claimants) {
    const [remote] = heaviestFirst(claimant, "remotes");
    if (!remote) continue;
    const seenIn = bySeen(claimant);
    const clone = byMade(claimant) ?? (seenIn && ownerOf(seenIn) === ownerOf(remote) ? seenIn : undefined);
    if (clone) renamed.set(keyOf(remote), clone);
  }
  const spellings = new Map<string, string>();
  const byRemote = (claimant: Claimant, kind: "remotes" | "below"): string | undefined => {
    const remotes = heaviestFirst(claimant, kind);
    const [first] = remotes;
    if (first && !spellings.has(keyOf(first))) spellings.set(keyOf(first), first);
    const here = remotes.map((remote) => repositories.idOf(remote) ?? renamed.get(keyOf(remote)));
    return (kind === "remotes" ? here.find(Boolean) : here[0]) ?? (first && spellings.get(keyOf(first)));
  };

  const settled = new Map<Claimant, string>();
  // So the commits that a session only saw come after any remote.
  for (const claim of [(one) => byRemote(one, "remotes") ?? byMade(one), bySeen] satisfies Claim[]) {
    const byFolder = new Map<string, [number, string][]>();
    const open = claimants.filter((claimant) => {
      const repository = settled.has(claimant) ? undefined : claim(claimant);
      if (!repository) return !settled.has(claimant);
      settled.set(claimant, repository);
      const { cwd, time } = claimant;
      if (!byFolder.get(cwd)?.push([time, repository])) byFolder.set(cwd, [[time, repository]]);
      return false;
    });
    for (const claimant of open) {
      const distance = ([time]: [number, string]): number => Math.abs(time - claimant.time);
      const nearest = byFolder
        .get(claimant.cwd)
        ?.reduce((best, next) => (distance(next) < distance(best) ? next : best));
      if (nearest) settled.set(claimant, nearest[1]);
    }
  }
  for (const claimant of claimants) {
    const repository = settled.has(claimant) ? undefined : byRemote(claimant, "below");
    if (repository) settled.set(claimant, repository);
  }
  return settled;
}

const ownerOf = (remote: string): string => keyOf(remote).replace(/\/[^/]*$/, "");

export function heaviestFirst({ evidence }: Claimant, kind: "remotes" | "below"): string[] {
  const weights = evidence.flatMap((one) => Object.entries(one[kind]));
  return weights.sort((a, b) => b[1] - a[1]).map(([remote]) => remote);
}
