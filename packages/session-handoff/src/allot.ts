import type { Step } from "./steps.ts";

/** A step's size in tokens, in each form that it can take. */
export interface Sizes {
  kind: Step["kind"];
  isCommand: boolean;
  whole: number;
  short: number;
  speech: number;
}

/** `capped` is as much of the whole step as `tokens` holds. */
export interface Allotment {
  form: "whole" | "capped" | "short" | "speech" | "gone";
  tokens: number;
}

const LATEST_TURNS = 3;

/**
 * Decides how much of each step fits in `room` tokens. The first prompt, the summary and the latest turns are set
 * aside. The other steps shrink oldest first, and only until all fits: first their tool output is shortened, then
 * only their prompts and answers are kept, then they go.
 */
export function allot(steps: readonly Sizes[], room: number): Allotment[] {
  const allotted = steps.map(({ whole }): Allotment => ({ form: "whole", tokens: whole }));
  let total = sum(steps.map(({ whole }) => whole));
  if (total <= room) return allotted;

  function give(at: number, allotment: Allotment): void {
    total += allotment.tokens - (allotted[at] as Allotment).tokens;
    allotted[at] = allotment;
  }
  const setAside = essentials(steps, room);
  for (const [at, tokens] of setAside) if (tokens < (steps[at] as Sizes).whole) give(at, { form: "capped", tokens });

  for (const form of ["short", "speech", "gone"] as const) {
    for (const [at, step] of steps.entries()) {
      // An answer makes no sense without its prompt, so a turn that has begun to go goes whole.
      const isRestOfTurn = form === "gone" && step.kind !== "prompt" && allotted[at - 1]?.form === "gone";
      if (total <= room && !isRestOfTurn) break;
      const tokens = form === "gone" ? 0 : step[form];
      if (!setAside.has(at) && (form === "gone" || tokens < (allotted[at] as Allotment).tokens))
        give(at, { form, tokens });
    }
  }
  return allotted;
}

/** The tokens for each step that must stay, by position. Together they fit in `room`. */
function essentials(steps: readonly Sizes[], room: number): Map<number, number> {
  const wholeOf = (at: number): number => (steps[at] as Sizes).whole;
  const prompts = [...steps.keys()].filter((at) => steps[at]?.kind === "prompt");
  const summary = steps.findIndex(({ kind }) => kind === "summary");
  // A session can open with a slash command, which says little of the goal.
  const goal = prompts.find((at) => !steps[at]?.isCommand) ?? -1;
  const pinned = [...new Set([prompts[0] ?? -1, goal, summary, prompts.at(-1) ?? -1])].filter((at) => at !== -1);
  const lastTurn = [...steps.keys()].slice(prompts.at(-1) ?? 0);
  const together = [...new Set([...pinned, ...lastTurn])];

  const isWhole = sum(together.map(wholeOf)) <= room;
  const cap = isWhole ? Infinity : evenCap(pinned.map(wholeOf), room * 0.6);
  const given = new Map((isWhole ? together : pinned).map((at) => [at, Math.min(wholeOf(at), cap)]));

  // The latest steps share half of what the pinned ones leave, so that older turns keep a place.
  const share = (room - sum(pinned.map((at) => given.get(at) ?? 0))) / 2;
  let left = share;
  for (let at = steps.length - 1; at >= (prompts.at(-LATEST_TURNS) ?? 0); at--) {
    if (pinned.includes(at)) continue;
    const tokens = given.get(at) ?? Math.min(wholeOf(at), Math.floor(share / 2));
    left -= tokens;
    if (left < 0) break;
    given.set(at, tokens);
  }
  return given;
}

/** The largest cap under which `sizes` add up to no more than `room`. */
function evenCap(sizes: number[], room: number): number {
  let left = room;
  for (const [at, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const even = Math.floor(left / (sizes.length - at));
    if (size > even) return even;
    left -= size;
  }
  return Infinity;
}

const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);
