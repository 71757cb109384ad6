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
  const [ours, theirs]: [Measured[], Measured[]] = [[], []];
  for (let round = 0; round <= runs; round++) {
    theirs.push(await pi());
    ours.push(await baton());
  }
  return { work, target, baton: summarize(ours.slice(1)), pi: summarize(theirs.slice(1)) };
}

/** The first run only warms the caches. */
export async function medianRun(runs: number, run: () => Promise<Run>): Promise<Run> {
  const all: Run[] = [];
  for (let round = 0; round <= runs; round++) all.push(await run());
  return summarize(all.slice(1));
}

/** The median time and the peak memory, which is 0 where it was not measured. */
export function summarize(runs: Measured[]): Measured {
  const megabytes = Math.max(...runs.map((run) => run.megabytes ?? 0));
  return { seconds: median(runs.map((run) => run.seconds)), megabytes, bytes: runs[0]?.bytes };
}
