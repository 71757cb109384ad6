import type { SessionToResume, WayToResume } from "../resume.ts";

export const resumeCommand = (id: string): string[] => ["gemini", "--resume", id];

/** Gemini CLI looks for an id only among the sessions of the current folder. */
export function resume({ id, locator, isMoved }: SessionToResume): WayToResume {
  if (!isMoved) return { command: resumeCommand(id) };
  const note = "Gemini CLI carries it on as a new session of this folder.";
  return { command: ["gemini", "--session-file", locator], note };
}
