import type { RestoredSession } from "@baton/session-service";
import { platform } from "@baton/session-store";
import type { Ui } from "./ui.ts";
import { counted } from "./wording.ts";

export function reportTrouble(ui: Ui, { id, files, hasDamaged, commands }: RestoredSession): void {
  for (const { path, outcome, reason } of files) {
    if (outcome === "failed") ui.error(`Cannot restore ${path} of session ${id}: ${reason}`);
    if (outcome !== "differs") continue;
    ui.error(`${path} differs from its backup, and was left as it is.\nMove it away, or pass --into DIR.`);
  }
  if (hasDamaged) ui.warn(`Session ${id} was damaged after this state. --damaged gives the later, damaged file.`);
  for (const words of commands) ui.warn(`To finish, run in its project: ${words.map(platform.shellWord).join(" ")}`);
}

const isThere = ({ outcome }: RestoredSession["files"][number]): boolean => outcome === "same" || outcome === "grown";
export const isRestored = ({ outcome }: RestoredSession["files"][number]): boolean => outcome === "restored";
export const isWhole = ({ files }: RestoredSession): boolean =>
  files.every((file) => isThere(file) || isRestored(file));

export function describeRestored({ files }: RestoredSession): string[] {
  const [first, ...others] = files.filter(isRestored);
  if (first) return [`Restored ${first.path}${others.length > 0 ? ` and ${counted(others.length, "side file")}` : ""}`];
  return files.every(isThere) ? [`Already there: ${files[0]?.path}`] : [];
}
