import type { SessionToResume, WayToResume } from "../resume.ts";

export const resumeCommand = (session: string): string[] => ["pi", "--session", session];

/** Given the id of another folder's session, pi offers only a fork. Given its file, it also offers to go on here. */
export const resumeInPi = ({ id, locator, isMoved }: SessionToResume): WayToResume => ({
  command: resumeCommand(isMoved ? locator : id),
});
