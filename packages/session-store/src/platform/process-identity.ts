import { readFileSync } from "node:fs";
import { systemCode } from "../errors.ts";

/** When a process began, where the system tells (Linux), else "0". With the pid it names one process for good. */
export function startMark(pid: number): string {
  return processStat(pid)?.[19] ?? "0";
}

export function isRunning(pid: number, mark = "0"): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== "EPERM") return false;
  }
  const stat = processStat(pid);
  // A killed process stays a zombie until its parent collects it.
  return !stat || (stat[0] !== "Z" && (mark === "0" || mark === stat[19]));
}

function processStat(pid: number): string[] | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return undefined;
  }
}
