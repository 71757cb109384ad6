import { constants, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { isatty } from "node:tty";
import type { StorePlatform } from "./platform.ts";
import type { System } from "./system.ts";
import { terminalId } from "./terminal-id.ts";
import { unix } from "./unix.ts";

/** Unix, with /proc to answer at once. A start mark is the process's start in ticks since boot. */
export function linux(system: System): StorePlatform {
  return {
    ...unix(system),
    terminal: (env) => terminalId(isatty(0) ? fromProc(() => readlinkSync("/proc/self/fd/0")) : undefined, env),
    writerOf(path) {
      const pids = fromProc(() => readdirSync("/proc"))?.filter((name) => /^\d+$/.test(name));
      return Number(pids?.find((pid) => isWriting(pid, path))) || undefined;
    },
    startMark: () => processStat(process.pid)?.began ?? "0",
    isSameProcess(pid, mark) {
      const stat = processStat(pid);
      return !stat || (stat.state !== "Z" && (mark === "0" || mark === stat.began));
    },
    slowToAsk: false,
  };
}

/** The link for a descriptor has the permissions that it was opened with. */
function isWriting(pid: string, path: string): boolean {
  const links = fromProc(() => readdirSync(`/proc/${pid}/fd`))?.map((fd) => `/proc/${pid}/fd/${fd}`) ?? [];
  return links.some((link) => fromProc(() => readlinkSync(link) === path && lstatSync(link).mode & constants.S_IWUSR));
}

function processStat(pid: number): { state?: string; began?: string } | undefined {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && { state: fields[0], began: fields[19] };
}

/** A container may hide /proc, or other users' part of it. */
function fromProc<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
