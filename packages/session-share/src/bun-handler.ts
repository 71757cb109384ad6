import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import { ANSWER_MARK, BUN_SCRIPT } from "./bun-script.ts";
import { runProgram } from "./run-program.ts";

const BUN_API = /\bBun\s*[.[]|=\s*Bun\b|["']bun(?::\w+)?["']|\bimport\.meta\.(?:dir|file|path)\b/;
const RELATIVE_IMPORT = /(?<=\b(?:from|import|require)[\s(]{0,3}["'])\.\.?\/[^"'\n]+/g;
const KILL_AFTER_MS = 10_000;

/** Decided from the source, because trying Node first could upload the page twice. */
export async function usesBun(handler: string, jiti: Jiti): Promise<boolean> {
  const files = new Set([handler]);
  for (const file of files) {
    const source = await readFile(file, "utf8");
    if (BUN_API.test(source)) return true;
    for (const [path] of source.matchAll(RELATIVE_IMPORT)) {
      const url = jiti.esmResolve(resolve(dirname(file), path), { try: true });
      if (url) files.add(fileURLToPath(url));
    }
  }
  return false;
}

/** What the handler returned, or else what it printed. Undefined if bun is not on the PATH of `env`. */
export async function runInBun(
  file: string,
  page: string,
  { env, signal }: { env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<{ result: unknown } | undefined> {
  const args = ["--no-install", "--eval", BUN_SCRIPT, file, resolve(page), process.cwd()];
  // Started in a project's folder, bun would load that project's bunfig.toml and .env.
  const options = { env, signal, cwd: dirname(file), killAfterMs: KILL_AFTER_MS };
  const run = await runProgram("bun", args, options);
  if (!run) return undefined;
  const [printed, answer] = run.stdout.split(ANSWER_MARK);
  if (answer === undefined) throw new Error(run.stderr || "bun ended before the handler answered");
  const { result, error } = JSON.parse(answer.slice(0, answer.indexOf("\n"))) as { result?: unknown; error?: string };
  if (error !== undefined) throw new Error(error);
  return { result: result || { message: printed } };
}
