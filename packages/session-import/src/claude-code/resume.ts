import { basename } from "node:path";
import type { SessionToResume, WayToResume } from "../resume.ts";

export const resumeCommand = (session: string): string[] => ["claude", "--resume", session];

/** Claude Code looks for an id in every project, by the name of the file. */
export const resume = ({ id, locator }: SessionToResume): WayToResume => ({
  command: resumeCommand(basename(locator) === `${id}.jsonl` ? id : locator),
});
