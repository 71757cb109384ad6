import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { SessionShareError } from "./errors.ts";
import { type GhOptions, ghError, runGh } from "./gh.ts";
import { webUrl } from "./web-url.ts";

export interface Gist {
  id: string;
  host: string;
  url: string;
}

export const GIST_ID = /^[A-Za-z0-9][\w-]*$/;
/** Time for the server to finish a request that was cut off, and then for its answer to ours. */
const SETTLE_MS = 500;
const LOOKUP_MS = 4000;
const gistsSchema = z.array(z.object({ html_url: z.string(), files: z.record(z.string(), z.unknown()) }));

/** After an abort this goes on to find out whether the gist was made anyway, and is undefined if not. */
export async function createGist(page: string, options: GhOptions): Promise<Gist | undefined> {
  if (options.signal?.aborted) return undefined;
  const result = await runGh(["gist", "create", "--public=false", resolve(page)], options);
  const gist = result.stdout.split(/\s+/).map(gistAt).findLast(Boolean);
  if (gist) return gist;
  if (options.signal?.aborted) return findGistHolding(basename(page), options.env);
  if (!result.ok) throw ghError("create the gist", result);
  throw new SessionShareError(
    "gh-failed",
    "gh reported success but printed no gist URL. Look for it with: gh gist list",
  );
}

/** False if the gist was gone already. */
export async function deleteGist({ id, host }: Omit<Gist, "url">, { env, signal }: GhOptions): Promise<boolean> {
  const options = { env: { ...env, GH_HOST: host }, signal };
  let result = await runGh(["gist", "delete", id], options);
  // Newer versions of gh insist on --yes, and older ones reject it.
  if (!result.ok && result.stderr.includes("--yes")) result = await runGh(["gist", "delete", id, "--yes"], options);
  if (result.ok) return true;
  if (!/HTTP 404|not found/i.test(result.stderr)) throw ghError("delete the gist", result);
  // GitHub also answers "not found" to someone who may not delete it, but anyone can read it.
  const lookup = await runGh(["api", `gists/${id}`], options);
  if (lookup.stderr.includes("HTTP 404")) return false;
  if (!lookup.ok) throw ghError("delete the gist", lookup);
  throw new SessionShareError(
    "gh-failed",
    "The gist is still there, and this gh login may not delete it.\n" +
      "Log in to the account that made it, or run: gh auth refresh -s gist",
  );
}

async function findGistHolding(fileName: string, env: NodeJS.ProcessEnv): Promise<Gist | undefined> {
  await sleep(SETTLE_MS);
  const { stdout } = await runGh(["api", "gists?per_page=20"], { env, signal: AbortSignal.timeout(LOOKUP_MS) });
  try {
    const found = gistsSchema.parse(JSON.parse(stdout)).find(({ files }) => Object.hasOwn(files, fileName));
    return found && gistAt(found.html_url);
  } catch (cause) {
    const message = "Could not check whether the gist was made before the cancel. Look for it with: gh gist list";
    throw new SessionShareError("gh-failed", message, { cause });
  }
}

function gistAt(text: string): Gist | undefined {
  const url = webUrl(text);
  const id = url?.pathname.split("/").findLast(Boolean);
  return url && id && GIST_ID.test(id) ? { id, host: url.host.replace(/^gist\./, ""), url: url.href } : undefined;
}
