import type { ResumeQuestions } from "@baton/session-service";
import type { Ui } from "./ui/ui.ts";

/** What `--resume` and `/resume` may have to ask. */
export function resumeQuestions(ui: Ui): ResumeQuestions {
  if (!ui.canAsk) return {};
  return {
    forkFromOtherProject: (cwd) =>
      ui.confirm(`Session found in different project: ${cwd}. Fork into current directory? [y/N]`),
    forkLocked: (cause) => ui.confirm(`${cause}. Fork it instead? [y/N]`),
    whereToRun: async (trouble) =>
      (await ui.choose<"here" | "fork" | "cancel">(trouble, [
        { label: "Continue here", value: "here" },
        { label: "Fork here", value: "fork" },
        { label: "Cancel", value: "cancel" },
      ])) ?? "cancel",
  };
}
