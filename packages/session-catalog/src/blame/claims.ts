import { posix } from "node:path";
import { CHANGED, unpackTokens } from "./code-tokens.ts";
import { EDIT } from "./edit-flags.ts";
import { type Run, runsOf, withoutRepeats } from "./runs.ts";
import { type Edit, located, type StoredEdit } from "./stored-edits.ts";
import type { BlameText, Line, Target } from "./target.ts";

/** How an edit's path compares with the file's: another name, the same name, or the same place in a repository. */
export type Closeness = 0 | 1 | 2;

/** An edit's case for having written a line, or with `changed` false, proof that the line was there before it. */
export interface Claim {
  edit: Edit;
  changed: boolean;
  closeness: Closeness;
  /** The weight of all lines in the run. */
  strength: number;
  /** The part of the edit that is found in the target. */
  share: number;
}

/**
 * The strength that a run needs, by closeness: in itself, or when most of its edit is found. The second tells a moved
 * file or a small edit from a line that two unrelated files have in common.
 */
const NEEDED = [
  { alone: 160, inFoundEdit: 26 },
  { alone: 60, inFoundEdit: 14 },
  { alone: 18, inFoundEdit: 5 },
] as const;
/** In tokens: how far a weak run may lie from a strong one of its edit, to be taken for a part of it. */
const NEARBY = 60;
/** A line that is in files of more names than this weighs no less for it. */
const MOST_NAMES = 8;

interface Match {
  edit: Edit;
  tokens: number[];
  runs: (Run & { closeness: Closeness })[];
}

/** The claims on each of the target's lines. Lowers the weight of lines that many files have. */
export function claimsOn(target: Target, edits: StoredEdit[], project: string | undefined): Map<Line, Claim[]> {
  const matches = edits.flatMap((edit) => matchOf(edit, target, project) ?? []);
  discountCommonLines(target, matches);
  const claims = new Map<Line, Claim[]>();
  for (const { edit, tokens, runs } of matches) {
    const share = Math.min(runs.reduce((sum, { start, end }) => sum + end - start, 0) / tokens.length, 1);
    const weighed = runs.map((run) => ({ ...run, strength: strengthOf(run, target) }));
    const strong = weighed.filter(
      ({ strength, closeness }) => strength >= NEEDED[closeness][share >= 0.5 ? "inFoundEdit" : "alone"],
    );
    for (const run of strong.length > 0 ? weighed : []) {
      if (!strong.includes(run) && !strong.some((other) => isBeside(run, other))) continue;
      const { start, end, shift, closeness, strength } = run;
      let claim: Claim | undefined;
      for (let at = start; at < end; at++) {
        if (!claim || target.lineOf[at + shift] !== target.lineOf[at + shift - 1]) {
          const line = target.lineAt(at + shift);
          claim = { edit, changed: false, closeness, strength, share };
          if (line.asked && !claims.get(line)?.push(claim)) claims.set(line, [claim]);
        }
        claim.changed ||= ((tokens[at] as number) & CHANGED) !== 0;
      }
    }
  }
  return claims;
}

const linesIn = ({ start, end, shift }: Run, { lines, lineOf }: Target): Line[] =>
  lines.slice(lineOf[start + shift], (lineOf[end + shift - 1] as number) + 1);

function matchOf(stored: StoredEdit, target: Target, project: string | undefined): Match | undefined {
  const tokens = unpackTokens(stored.tokens);
  const found = runsOf(tokens, stored.flags, target);
  if (!found.some((run) => linesIn(run, target).some(({ asked }) => asked))) return undefined;
  const edit = located(stored);
  const runs = found
    .map((run) => ({ ...run, closeness: closenessOf(edit, target.lineAt(run.start + run.shift).text, project) }))
    .sort((a, b) => b.closeness - a.closeness || b.end - b.start - (a.end - a.start));
  return { edit, tokens, runs: edit.flags & EDIT.everywhere ? runs : withoutRepeats(runs, tokens.length) };
}

function closenessOf({ path, fileName, row }: Edit, { names }: BlameText, project: string | undefined): Closeness {
  let closeness: Closeness = 0;
  for (const name of names) {
    if (!name.endsWith(fileName) || posix.basename(name) !== fileName) continue;
    // Every repository has a README.md at its top, so there it takes a folder that is named like this one.
    const isTelling = name.includes("/") || row.project === project || path.includes(posix.basename(project ?? ""));
    if (isTelling && path.endsWith(`/${name}`)) return 2;
    closeness = 1;
  }
  return closeness;
}

function discountCommonLines(target: Target, matches: Match[]): void {
  const names = new Map<Line, Set<string>>();
  for (const { edit, runs } of matches) {
    for (const run of runs) {
      for (const line of linesIn(run, target)) names.set(line, (names.get(line) ?? new Set()).add(edit.fileName));
    }
  }
  for (const [line, { size }] of names) line.weight /= Math.min(size, MOST_NAMES);
}

/** A line that the run covers only in part counts for a token's worth of characters each. */
function strengthOf(run: Run, target: Target): number {
  const weight = linesIn(run, target).reduce((sum, line) => sum + line.weight, 0);
  const isWhole = [run.start, run.end].every(
    (at) => target.lineOf[at + run.shift] !== target.lineOf[at + run.shift - 1],
  );
  return isWhole ? weight : Math.min(weight, (run.end - run.start) * 4);
}

/** In the same order and about as far apart in both, as when a line between them was changed since. */
function isBeside(a: Run, b: Run): boolean {
  const [first, second] = a.start < b.start ? [a, b] : [b, a];
  const gaps = [second.start - first.end, second.start + second.shift - first.end - first.shift];
  return gaps.every((gap) => gap >= 0 && gap <= NEARBY);
}
