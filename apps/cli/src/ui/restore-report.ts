import { isInPlace, isWritten, type RestoredSession } from "@baton/session-service";
import { platform } from "@baton/session-store";
import type { Ui } from "./ui.ts";
import { counted } from "./wording.ts";

export function reportTrouble(ui: Pick<Ui, "error" | "warn">, session: RestoredSession): void {
  const { id, files, hasDamaged, commands, apart } = session;
  for (const { path, outcome, reason } of files) {
    if (outcome === "failed") ui.error(`Cannot restore ${path} of session ${id}: ${reason}`);
    if (outcome !== "differs") continue;
    const wayOut =
      apart.length > 0 && path === files[0]?.path
        ? ""
        : "\nMove it away, or get the backup with baton restore --into DIR.";
    ui.error(`${path} differs from its backup, and was left as it is.${wayOut}`);
  }
  for (const { machine, ref } of apart) {
    const word = platform.shellWord(ref);
    ui.warn(
      `Session ${id} went on both here and on ${machine}. Both are kept, and neither was changed.\n` +
        `To read the work from ${machine}: baton show ${word}\nTo carry it on: baton resume ${word}`,
    );
  }
  if (hasDamaged) ui.warn(`Session ${id} was damaged after this state. --damaged gives the later, damaged file.`);
  for (const words of commands) ui.warn(`To finish, run in its project: ${words.map(platform.shellWord).join(" ")}`);
}

export const isWhole = ({ files }: RestoredSession): boolean => files.every(isInPlace);

export function describeRestored({ files }: RestoredSession): string[] {
  const [first, ...others] = files.filter(isWritten);
  const sideFiles = others.length > 0 ? ` and ${counted(others.length, "side file")}` : "";
  if (first) return [`${first.outcome === "updated" ? "Updated" : "Restored"} ${first.path}${sideFiles}`];
  return files.every(isInPlace) ? [`Already there: ${files[0]?.path}`] : [];
}
