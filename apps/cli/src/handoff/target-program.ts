import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { platform } from "@baton/session-store";
import type { Host } from "../host.ts";

export function isInstalled(program: string, { PATH = "", PATHEXT = "" }: Host["env"]): boolean {
  const names = ["", ...PATHEXT.split(";")].map((ending) => program + ending);
  return PATH.split(delimiter).some((folder) => names.some((name) => existsSync(join(folder, name))));
}

/** Gives the terminal to each command in turn. Baton ends with the status of the first that fails. */
export async function runInTerminal(commands: string[][], cwd: string): Promise<void> {
  const { execa } = await import("execa");
  // Ctrl+C reaches Baton too, which must stay until the agent has given the terminal back.
  process.on("SIGINT", () => {});
  for (const words of commands) {
    // Through a shell, since on Windows the agents are scripts.
    const line = words.map(platform.shellWord).join(" ");
    const { exitCode = 1, cause } = await execa(line, { cwd, stdio: "inherit", shell: true, reject: false });
    if (cause) throw cause;
    process.exitCode = exitCode;
    if (exitCode !== 0) return;
  }
}
