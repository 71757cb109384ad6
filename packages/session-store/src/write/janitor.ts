import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/** Its input ends when this process does, however that comes about. */
const SCRIPT = 'while IFS= read -r line; do last=$line; done; [ -z "$last" ] || exec /bin/rm -f -- "$last"';
const IDLE_MS = 1000;

let janitor: Socket | undefined;
let idle: NodeJS.Timeout | undefined;
let watched: string | undefined;

/**
 * Has a shell remove `path` should this process be killed before it calls the result. It watches the latest file only,
 * and does nothing where there is no shell.
 */
export function removeIfKilled(path: string): () => void {
  if (process.platform === "win32" || path.includes("\n")) return () => {};
  clearTimeout(idle);
  janitor ??= start();
  janitor?.write(`${path}\n`);
  watched = path;
  return () => {
    if (watched !== path) return;
    janitor?.write("\n");
    idle = setTimeout(dismiss, IDLE_MS).unref();
  };
}

function start(): Socket | undefined {
  // Detached, so that a signal to the whole process group passes it by.
  const child = spawn("/bin/sh", ["-c", SCRIPT], { detached: true, env: {}, stdio: ["pipe", "ignore", "ignore"] });
  child.on("error", () => {}).unref();
  return (child.stdin as Socket | undefined)?.on("error", () => {}).unref();
}

function dismiss(): void {
  janitor?.end();
  janitor = undefined;
}
