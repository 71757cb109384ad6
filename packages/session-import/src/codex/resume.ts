import type { SessionToResume, WayToResume } from "../resume.ts";

export const resumeCommand = (id: string): string[] => ["codex", "resume", id];

/** Without `--cd`, Codex asks which folder to use and suggests the one that is gone. */
export const resume = ({ id, cwd, isMoved }: SessionToResume): WayToResume => ({
  command: [...resumeCommand(id), ...(isMoved ? ["--cd", cwd] : [])],
});
