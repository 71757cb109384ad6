import type { Problem } from "@baton/session-format";
import { shellWord } from "./shell-word.ts";
import type { Ui } from "./ui/ui.ts";
import { counted } from "./ui/wording.ts";

const SHOWN = 3;

export const describeProblem = ({ line, message }: Problem): string => `line ${line}: ${message}`;

/** One short warning, however many problems there are. */
export function warnOfProblems(ui: Ui, path: string, problems: readonly Problem[]): void {
  if (problems.length === 0) return;
  const damage = problems.filter(({ kind }) => kind !== "unknown-record");
  const unknown = problems.length - damage.length;
  const parts = damage.slice(0, SHOWN).map(describeProblem);
  if (damage.length > SHOWN) parts.push(`and ${damage.length - SHOWN} more`);
  if (unknown > 0) parts.push(`${counted(unknown, "record")} of an unknown type`);
  ui.warn(`${parts.join(" | ")}\nEverything readable is kept. For details: baton --check ${shellWord(path)}`);
}
