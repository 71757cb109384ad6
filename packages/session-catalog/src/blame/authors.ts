import type { CatalogRow } from "../row.ts";
import type { Claim } from "./claims.ts";
import type { Committer } from "./committers.ts";
import { EDIT } from "./edit-flags.ts";
import type { Line } from "./target.ts";

type Claims = Map<Line, Claim[]>;
export type Authors = Map<Line, Claim>;

/** Beyond this a longer run is no better a reason. */
const CONVINCING = 120;
const DAY = 86_400_000;
/** What a line counts for towards a commit, by closeness. Code is often copied from other files. */
const WORTH = [0.3, 0.7, 1] as const;
/** The part of a commit that sessions must explain for any to be named, unless one wrote `PLENTY` of it. */
const LEAST_SHARE = 0.15;
const PLENTY = 600;
/** The weight of about one line, which a session must have written to be named beside another. */
const LEAST_BESIDE = 14;
/** About three lines. In a rename, one or two often equal those of an old edit. */
const LEAST_BEFORE_COMMITTER = 100;
/** An edit that is found this whole in its own file, and was made this shortly before a commit, was made for it. */
const WHOLE = 0.9;
const FRESH = DAY / 12;

/** When a commit was last and first made, and by whom. */
interface Making {
  time: number;
  authored: number;
  committers: Committer[];
}

/** The claims that can be the line's origin, best first. */
function standing(claims: Claim[], project: string | undefined): Claim[] {
  // Writing a whole file again does not write the lines that an earlier edit of it already shows.
  const repeats = ({ edit, closeness }: Claim): boolean =>
    (edit.flags & EDIT.wholeFile) !== 0 &&
    claims.some(
      (other) =>
        other.edit.time < edit.time &&
        other.closeness >= closeness &&
        (other.share >= 0.5 || other.edit.path === edit.path),
    );
  const strongest = claims.reduce((most, { strength }) => Math.max(most, strength), 0);
  const isStrong = ({ strength }: Claim): number => Number(strength * 2 >= Math.min(strongest, CONVINCING));
  const isHere = ({ edit }: Claim): number => Number(edit.row.project === project);
  return claims
    .filter((claim) => claim.changed && !repeats(claim))
    .sort(
      (a, b) =>
        b.closeness - a.closeness ||
        isStrong(b) - isStrong(a) ||
        isHere(b) - isHere(a) ||
        b.edit.time - a.edit.time ||
        a.edit.seniority - b.edit.seniority,
    );
}

/** Each line of a file is judged by itself, as it can be from any time. */
export function authorsInFile(claims: Claims, project: string | undefined): Authors {
  const authors: Authors = new Map();
  for (const [line, all] of claims) {
    const [best] = standing(all, project);
    if (best) authors.set(line, best);
  }
  return authors;
}

/**
 * A commit is the work of few sessions, so the one that explains most takes all its lines, then the next. `lines` are
 * all that the commit changed. The time only weighs, as clocks differ, unless a session is known to have made the commit.
 */
export function authorsInCommit(
  claims: Claims,
  lines: Line[],
  { time, authored, committers }: Making,
  project: string | undefined,
): Authors {
  const latest = Math.max(time, ...committers.map((one) => one.time)) + DAY / 100;
  const isInTime = ({ edit }: Claim): boolean => committers.length === 0 || edit.time <= latest;
  const offers = new Map<CatalogRow, Authors>();
  for (const [line, all] of claims) {
    for (const claim of standing(all.filter(isInTime), project).reverse()) {
      offers.set(claim.edit.row, (offers.get(claim.edit.row) ?? new Map()).set(line, claim));
    }
  }
  const shareOf = lineShares(lines);
  const authors: Authors = new Map();
  const worth = ({ closeness, edit }: Claim): number => WORTH[closeness] * (edit.time > time + DAY ? 0.6 : 1);
  const recency = ({ edit }: Claim): number =>
    edit.time > time + DAY / 100 ? 0.5 : 0.5 + 0.5 / (1 + Math.abs(time - edit.time) / (7 * DAY));
  const sum = (offer: Authors, value: (line: Line, claim: Claim) => number): number =>
    [...offer].reduce(
      (total, [line, claim]) => (authors.has(line) ? total : total + value(line, claim) * worth(claim)),
      0,
    );

  let explained = 0;
  let most = 0;
  const owners = new Set<CatalogRow>();
  while (offers.size > 0) {
    const scored = [...offers].map(([row, offer]) => ({
      row,
      offer,
      score: sum(offer, (line, claim) => line.weight * recency(claim)),
    }));
    const { row, offer } = scored.reduce((best, next) => (next.score > best.score ? next : best));
    for (const { row, score } of scored) if (score === 0) offers.delete(row);
    offers.delete(row);
    const [weight, share] = [sum(offer, (line) => line.weight), sum(offer, shareOf)];
    const isClose = [...offer.values()].some(({ closeness }) => closeness > 0);
    const whole = (since: number, until: number): number =>
      sum(offer, (line, { closeness, share, edit }) =>
        closeness === 2 && share >= WHOLE && edit.time > since && edit.time <= until ? line.weight : 0,
      );
    const isOwn =
      (isClose && weight > 0 && committers.some((one) => one.row === row)) ||
      whole(authored - FRESH, authored) >= LEAST_BESIDE ||
      // Or else the committer would be named in its place.
      (committers.length > 0 && whole(-Infinity, Infinity) >= LEAST_BEFORE_COMMITTER);
    if (isOwn) owners.add(row);
    if (!isOwn && share < 0.1 && !(isClose && weight >= LEAST_BESIDE)) continue;
    explained += share;
    if (isClose) most = Math.max(most, weight);
    for (const [line, claim] of offer) if (!authors.has(line)) authors.set(line, claim);
  }
  if (explained >= LEAST_SHARE || most >= PLENTY) return authors;
  // Few lines prove little, unless they were written for this commit, or by the session that made it.
  return new Map([...authors].filter(([, { edit }]) => owners.has(edit.row)));
}

/** Each line's part of the commit. A file counts by the root of its weight, so a generated one does not drown the rest. */
function lineShares(lines: Line[]): (line: Line) => number {
  const files = new Map<string | undefined, number>();
  for (const { text, weight } of lines) files.set(text.names[0], (files.get(text.names[0]) ?? 0) + weight);
  const total = [...files.values()].reduce((sum, weight) => sum + Math.sqrt(weight), 0);
  return ({ text, weight }) => weight / Math.sqrt(files.get(text.names[0]) ?? 1) / total;
}
