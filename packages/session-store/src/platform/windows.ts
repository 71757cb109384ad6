import { win32 } from "node:path";
import { systemCode } from "../errors.ts";
import type { Env, StorePlatform } from "./platform.ts";
import { beganBy, clockMark, type System } from "./system.ts";
import { terminalId } from "./terminal-id.ts";

/** Virus scanners and indexers open a new file for a moment, and Windows replaces no file that is open. */
const REPLACE_WAITS_MS = [5, 20, 75, 200, 400];
const IN_USE = ["EPERM", "EACCES", "EBUSY"];

export function windows(system: System): StorePlatform {
  return {
    shellWord,
    shell: (env) => bashPaths(env).find(system.exists) ?? "powershell.exe",
    // A console has no device name, but the shell in it is the parent of every program started there.
    terminal: (env) => terminalId(undefined, env) ?? `shell-${process.ppid}`,
    hasGroups: false,
    signalGroup: ({ pid }) => void (pid && system.output("taskkill", ["/pid", String(pid), "/t", "/f"])),
    // execa hands a program that it cannot find to cmd.exe, which only exits with 1.
    wasMissing: (program, { exitCode }, env) => exitCode === 1 && !programPaths(program, env).some(system.exists),
    // Windows itself refuses to replace a file that is open.
    writerOf: () => undefined,
    startMark: clockMark,
    isSameProcess(pid, mark) {
      // Get-Process would hide the start of a service, which may well be what has the pid now.
      const began = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CreationDate.ToString('o')`;
      return beganBy(mark, system.output("powershell.exe", ["-NoProfile", "-NonInteractive", "-Command", began]));
    },
    slowToAsk: true,
    replaceFile(from, to) {
      for (const wait of REPLACE_WAITS_MS) {
        try {
          return system.rename(from, to);
        } catch (error) {
          if (!IN_USE.includes(systemCode(error) ?? "")) throw error;
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
        }
      }
      system.rename(from, to);
    },
  };
}

/** Double quotes suit cmd, PowerShell and Git Bash alike. What they would not keep literal is quoted for PowerShell. */
function shellWord(word: string): string {
  if (/^[\w+=:./-]+$/.test(word)) return word;
  if (/["“-„$`%]/.test(word)) return `'${word.replace(/['‘-‛]/g, "$&$&")}'`;
  // A program reads a backslash before a quote as an escape.
  return `"${word.replace(/\\$/, "\\\\")}"`;
}

const variable = (env: Env, name: string): string =>
  Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1] ?? "";
const pathFolders = (env: Env): string[] => variable(env, "PATH").replaceAll('"', "").split(";");

function programPaths(program: string, env: Env): string[] {
  return pathFolders(env).flatMap((folder) =>
    ["exe", "cmd", "bat"].map((end) => win32.join(folder, `${program}.${end}`)),
  );
}

/** Git's bash first. The bash.exe that Windows brings starts WSL, where the project's paths and tools are others. */
function bashPaths(env: Env): string[] {
  const onPath = pathFolders(env);
  return [
    ...onPath.filter((folder) => /\\cmd\\?$/i.test(folder)).map((folder) => win32.join(folder, "../bin")),
    `${variable(env, "PROGRAMFILES") || "."}/Git/bin`,
    `${variable(env, "LOCALAPPDATA") || "."}/Programs/Git/bin`,
    ...onPath.filter((folder) => !/\\(System32|WindowsApps)\\?$/i.test(folder)),
  ]
    .filter((folder) => win32.isAbsolute(folder))
    .map((folder) => win32.join(folder, "bash.exe"));
}
