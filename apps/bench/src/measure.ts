import type { Run } from "./programs.ts";

/** One piece of work, done by each program. A run throws if its result is wrong. */
export interface Case {
  work: string;
  baton(): Promise<Measured>;
  pi(): Promise<Measured>;
  target?: { timesFaster: number; megabytes?: number; sizeShare?: number };
}

export interface Measured extends Run {
  /** Of the file that the work wrote. */
  bytes?: number;
}

export interface Outcome extends Pick<Case, "work" | "target"> {
  baton: Measured;
  pi: Measured;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

/** The programs take turns, so a busy spell slows both. The first round only warms the file and compile caches. */
export async function measure({ work, target, baton, pi }: Case, runs: number): Promise<Outcome> {
  const rounds: { baton: Measured; pi: Measured }[] = [];
  for (let round = 0; round <= runs; round++) rounds.push({ pi: await pi(), baton: await baton() });
  const summary = (side: "baton" | "pi"): Measured => {
    const all = rounds.slice(1).map((round) => round[side]);
    const peaks = all.flatMap((run) => run.megabytes ?? []);
    const megabytes = peaks.length > 0 ? Math.max(...peaks) : undefined;
    return { seconds: median(all.map((run) => run.seconds)), megabytes, bytes: all[0]?.bytes };
  };
  return { work, target, baton: summary("baton"), pi: summary("pi") };
}

/** The first run only warms the caches. */
export async function medianRun(runs: number, run: () => Promise<Run>): Promise<Run> {
  const all: Run[] = [];
  for (let round = 0; round <= runs; round++) all.push(await run());
  const counted = all.slice(1);
  const megabytes = Math.max(...counted.map((one) => one.megabytes ?? 0));
  return { seconds: median(counted.map(({ seconds }) => seconds)), megabytes };
}
