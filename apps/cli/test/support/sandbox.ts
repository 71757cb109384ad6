import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repoRoot, scratchDir, sessionText } from "@baton/test-support";
import { onTestFinished } from "vitest";

export const batonBin = join(repoRoot, "apps/cli/dist/baton.js");

export interface RunOptions {
  /** Lines for stdin. */
  input?: string[];
  cwd?: string;
  env?: Record<string, string>;
  /** Words before the program's path, such as Node's flags or a wrapper and Node. */
  launcher?: string[];
}

export const readRecords = (path: string) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A scratch HOME with a project folder in it, and the built program to run there. Call it inside a test. */
export function sandbox(bin = batonBin) {
  const home = scratchDir();
  const cwd = join(home, "project");
  const tmp = join(home, "tmp");
  const agentDir = join(home, ".xcsh/agent");
  mkdirSync(cwd);
  mkdirSync(tmp);
  const env = {
    PATH: process.env.PATH as string,
    HOME: home,
    TMPDIR: tmp,
    BROWSER: "none",
    LANG: "C.UTF-8",
    NODE_DISABLE_COMPILE_CACHE: "1",
  };

  /** Starts Baton and leaves its stdin open. */
  function start(args: string[], options: RunOptions = {}) {
    const [command, ...words] = [...(options.launcher ?? [process.execPath]), bin, ...args];
    const child = spawn(command as string, words, { cwd: options.cwd ?? cwd, env: { ...env, ...options.env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    child.stdin.on("error", () => {});
    const type = (...lines: string[]) => child.stdin.write(lines.map((line) => `${line}\n`).join(""));
    type(...(options.input ?? []));
    const exited = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
      child.on("close", (status) => resolve({ status, ...output }));
    });
    /** Resolves once `text` has been printed on either stream. */
    async function printed(text: string) {
      while (!(output.stdout + output.stderr).includes(text)) {
        if (child.stdout.closed && child.stderr.closed)
          throw new Error(`Never printed ${text}: ${JSON.stringify(output)}`);
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
    }
    const finish = () => {
      child.stdin.end();
      return exited;
    };
    return { child, output, type, printed, exited, finish };
  }

  /** Writes a file under the project, or at an absolute path, and returns its path. */
  function write(name: string, content: string | Uint8Array) {
    const path = name.startsWith("/") ? name : join(cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  return {
    home,
    cwd,
    tmp,
    agentDir,
    env,
    start,
    write,
    run: (args: string[], options?: RunOptions) => start(args, options).finish(),
    /** Puts a session into the store, by default as this project's. */
    store(id: string, bodies: Record<string, unknown>[], header: Record<string, unknown> = {}) {
      const path = join(agentDir, "sessions/-project", `2026-03-01T09-00-00-000Z_${id}.jsonl`);
      return write(path, sessionText(bodies, { id, cwd, ...header }));
    },
    /** The session files in the store, oldest first. */
    sessions() {
      const folder = join(agentDir, "sessions");
      const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
      return names
        .filter((name) => name.endsWith(".jsonl"))
        .map((name) => join(folder, name))
        .sort((a, b) => (a.split("/").at(-1) as string).localeCompare(b.split("/").at(-1) as string));
    },
  };
}
