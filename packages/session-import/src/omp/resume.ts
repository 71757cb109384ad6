import type { SessionToResume, WayToResume } from "../resume.ts";

const PROFILE = /[/\\]profiles[/\\](\w[\w.-]*)[/\\](?:agent[/\\])?(?:archive[/\\])?sessions[/\\]/;
const ARCHIVED = /[/\\]archive[/\\]sessions[/\\]/;

export const resumeCommand = (session: string): string[] => ["omp", "--resume", session];

/** Given the id of a session whose folder is gone, oh-my-pi wants to move its file. */
export function resume({ id, locator, isMoved }: SessionToResume): WayToResume {
  const profile = PROFILE.exec(locator)?.[1];
  const command = resumeCommand(isMoved || ARCHIVED.test(locator) ? locator : id);
  return { command: profile ? [...command, "--profile", profile] : command };
}
