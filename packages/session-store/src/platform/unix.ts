import { posix } from "node:path";
import { isatty } from "node:tty";
import type { StorePlatform } from "./platform.ts";
import { beganBy, clockMark, type System } from "./system.ts";
import { terminalId } from "./terminal-id.ts";

/** macOS and the BSDs, which have no /proc. */
export function unix(system: System): StorePlatform {
  return {
    shellWord: (word) => (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`),
    shell(env) {
      const folders = ["/bin", ...(env.PATH ?? "").split(":")].filter((folder) => posix.isAbsolute(folder));
      return folders.map((folder) => posix.join(folder, "bash")).find(system.exists) ?? "/bin/sh";
    },
    terminal: (env) => terminalId(isatty(0) ? system.output("tty", []) : undefined, env),
    hasGroups: true,
    signalGroup({ pid }, signal) {
      try {
        if (pid) process.kill(-pid, signal);
      } catch {
        // The group has ended already.
      }
    },
    wasMissing: (_, { code }) => code === "ENOENT",
    writerOf(path) {
      const processes = system.output("lsof", ["-w", "-F", "pa", "--", path]).split(/^p/m);
      return Number.parseInt(processes.find((fields) => /^a[wu]/m.test(fields)) ?? "", 10) || undefined;
    },
    startMark: clockMark,
    isSameProcess(pid, mark) {
      const ps = ["LC_ALL=C", "TZ=UTC", "ps", "-o", "stat=", "-o", "lstart=", "-p", String(pid)];
      const [state, ...began] = system.output("env", ps).split(/\s+/);
      // A killed process stays a zombie until its parent collects it.
      return !state?.startsWith("Z") && beganBy(mark, `${began.join(" ")} UTC`);
    },
    slowToAsk: true,
    replaceFile: system.rename,
  };
}
