import { execFileSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { systemCode } from "../errors.ts";

/** What the platforms ask of the machine. A test gives its own, to run one platform's logic on another. */
export interface System {
  exists(path: string): boolean;
  rename(from: string, to: string): void;
  /** What a program prints, given this process's stdin. Empty if it fails. */
  output(program: string, args: string[]): string;
}

export const system: System = {
  exists: (path) => existsSync(path),
  rename: (from, to) => renameSync(from, to),
  // Not execa: every start on macOS asks `tty`, and would have to load it.
  output(program, args) {
    try {
      return execFileSync(program, args, {
        encoding: "utf8",
        stdio: ["inherit", "pipe", "ignore"],
        timeout: 5000,
        windowsHide: true,
      }).trim();
    } catch {
      return "";
    }
  },
};

export function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

/** The time at which Node began, which is never before the system started its process. */
export const clockMark = (): string => String(Math.ceil(performance.timeOrigin));

/** A process that began after a `clockMark` was taken has only inherited the pid. */
export function beganBy(mark: string, startTime: string): boolean {
  const CLOCK_SLACK_MS = 2000;
  return mark === "0" || !(Date.parse(startTime) > Number(mark) + CLOCK_SLACK_MS);
}
