import { runsOf, withoutRepeats } from "./runs.ts";
import type { Line, Target } from "./target.ts";

/** What a commit removes in one place and adds in another, or adds again in another layout, nobody wrote for it. */
export function dropMovedLines(before: Target, after: Target): void {
  // The breaks between texts equal each other, so those of one side are made to differ.
  const tokens = before.tokens.map((token) => (token < 0 ? token - 4 : token));
  const moved: Line[] = [];
  const runs = runsOf(tokens, 0, after).sort((a, b) => b.end - b.start - (a.end - a.start));
  const stretches = runs.flatMap(({ start, end, shift }) => {
    const found: typeof runs = [];
    for (let at = start; at < end; at++) {
      if (!before.lineAt(at).asked || !after.lineAt(at + shift).asked) continue;
      const last = found.at(-1);
      if (last?.end === at) last.end++;
      else found.push({ start: at, end: at + 1, shift });
    }
    return found;
  });
  for (const { start, end, shift } of withoutRepeats(stretches, tokens.length)) {
    for (let at = start; at < end; at++) moved.push(before.lineAt(at), after.lineAt(at + shift));
  }
  for (const line of moved) line.asked = false;
}
