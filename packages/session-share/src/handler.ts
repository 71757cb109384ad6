import { readFile, realpath } from "node:fs/promises";
import type { Jiti } from "jiti";
import { runInBun, usesBun } from "./bun-handler.ts";
import { handlerLoadError, reasonOf, SessionShareError } from "./errors.ts";

type ShareHandler = (htmlPath: string, context: { signal: AbortSignal }) => unknown;

export interface HandlerResult {
  url?: string;
  message?: string;
}

const BUN_IS_ABSENT = /\bBun is not defined|Cannot find (?:module|package) 'bun[':]/;

export async function runHandler(
  file: string,
  page: string,
  options: { env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<HandlerResult> {
  const { signal } = options;
  const loadFailed = (cause: unknown): never => {
    throw needsBun(file, cause) ?? handlerLoadError(file, cause);
  };
  const failed = (cause: unknown): never => {
    const message = `The share handler ${file} failed: ${reasonOf(cause)}`;
    throw needsBun(file, cause) ?? new SessionShareError("handler-failed", message, { cause });
  };
  const filename = await realpath(file).catch(loadFailed);
  // The static build names its compiler in an import, so that a bundler takes it along.
  const { createJiti } = await import("jiti/static");
  const jiti = createJiti(filename, { fsCache: false, moduleCache: false, interopDefault: false });
  if (await usesBun(filename, jiti).catch(loadFailed)) {
    const answer = await runInBun(filename, page, options).catch(failed);
    // Without bun, Node gets its try: the handler may be written for both.
    if (answer) return resultOf(answer.result);
  }
  const handler = await loadInNode(filename, jiti).catch(loadFailed);
  if (typeof handler !== "function") {
    throw new SessionShareError(
      "handler-not-a-function",
      `The default export of the share handler ${file} is not a function.\nWrite: export default async (htmlPath) => url`,
    );
  }
  signal.throwIfAborted();
  return resultOf(await unlessStuck(async () => (handler as ShareHandler)(page, { signal })).catch(failed));
}

async function loadInNode(filename: string, jiti: Jiti): Promise<unknown> {
  // Node would keep an ES module for good; compiled, an edited handler takes effect at the next share.
  const source = await readFile(filename, "utf8");
  const exported = await jiti.evalModule(source, { filename, async: true, forceTranspile: true });
  return (exported as { default?: unknown } | null)?.default ?? exported;
}

/** When a promise can never settle, Node runs out of work and would end without a word. */
function unlessStuck(work: () => Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const stuck = (): void => reject(new Error("its promise never settled"));
    process.once("beforeExit", stuck);
    work()
      .then(resolve, reject)
      .finally(() => process.off("beforeExit", stuck));
  });
}

function needsBun(file: string, cause: unknown): SessionShareError | undefined {
  if (!BUN_IS_ABSENT.test(reasonOf(cause))) return undefined;
  const message =
    `The share handler ${file} needs Bun. Put bun on PATH (https://bun.sh), or rewrite the handler for Node.\n` +
    'If only a package that it imports uses Bun, also add to the handler: import "bun"';
  return new SessionShareError("handler-needs-bun", message, { cause });
}

function resultOf(result: unknown): HandlerResult {
  if (typeof result === "string" || result instanceof URL) return { url: textOf(result) };
  const { url, message } = (result ?? {}) as Record<string, unknown>;
  return { url: textOf(url), message: textOf(message) };
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" || value instanceof URL ? String(value).trim() || undefined : undefined;
}
