import { lstat, readFile, realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { isMissing, reasonOf, SessionShareError } from "./errors.ts";

type ShareHandler = (htmlPath: string, context: { signal: AbortSignal }) => unknown;

export interface HandlerResult {
  url?: string;
  message?: string;
}

const HANDLER_NAMES = ["share.ts", "share.js", "share.mjs"];

/** The path of the user's share handler. A broken link counts: its owner does not want a gist. */
export async function findShareHandler(agentDir: string): Promise<string | undefined> {
  for (const name of HANDLER_NAMES) {
    const file = resolve(agentDir, name);
    try {
      await lstat(file);
      return file;
    } catch (cause) {
      if (!isMissing(cause)) throw loadError(file, cause);
    }
  }
  return undefined;
}

export async function runHandler(file: string, page: string, signal: AbortSignal): Promise<HandlerResult> {
  const handler = await loadHandler(file);
  signal.throwIfAborted();
  let result: unknown;
  try {
    result = await unlessStuck(handler(page, { signal }));
  } catch (cause) {
    throw new SessionShareError("handler-failed", `The share handler ${file} failed: ${reasonOf(cause)}`, { cause });
  }
  if (typeof result === "string" || result instanceof URL) return { url: textOf(result) };
  const { url, message } = (result ?? {}) as Record<string, unknown>;
  return { url: textOf(url), message: textOf(message) };
}

async function loadHandler(file: string): Promise<ShareHandler> {
  let exported: unknown;
  try {
    // The static build names its compiler in an import, so that a bundler takes it along.
    const { createJiti } = await import("jiti/static");
    const filename = await realpath(file);
    const jiti = createJiti(filename, { fsCache: false, moduleCache: false, interopDefault: false });
    // Node would keep an ES module for good; compiled, an edited handler takes effect at the next share.
    const source = await readFile(filename, "utf8");
    exported = await jiti.evalModule(source, { filename, async: true, forceTranspile: true });
  } catch (cause) {
    throw loadError(file, cause);
  }
  const handler = (exported as { default?: unknown } | null)?.default ?? exported;
  if (typeof handler === "function") return handler as ShareHandler;
  throw new SessionShareError(
    "handler-not-a-function",
    `The default export of the share handler ${file} is not a function.\nWrite: export default async (htmlPath) => url`,
  );
}

/** When a promise can never settle, Node runs out of work and would end without a word. */
function unlessStuck(result: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const stuck = (): void => reject(new Error("its promise never settled"));
    process.once("beforeExit", stuck);
    Promise.resolve(result)
      .then(resolve, reject)
      .finally(() => process.off("beforeExit", stuck));
  });
}

function loadError(file: string, cause: unknown): SessionShareError {
  const message = `Cannot load the share handler ${file}: ${reasonOf(cause)}\nCorrect it, or remove it to share by gist.`;
  return new SessionShareError("handler-load", message, { cause });
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" || value instanceof URL ? String(value).trim() || undefined : undefined;
}
