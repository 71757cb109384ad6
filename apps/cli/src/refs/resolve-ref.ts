import type { CatalogRow } from "@baton/session-catalog";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { userPath } from "../paths.ts";

const PATH_LIKE = /[/\\]|\.(jsonl|html|gz|zst)$/i;
const MATCHES_SHOWN = 10;

export interface Resolved {
  path: string;
  /** The session's project, if it was found by its id. */
  cwd?: string;
  /** The agent in whose store it was found, where Baton does not write. A path that the user gave is never foreign. */
  foreign?: string;
}

export const foreignAgent = ({ source }: { source: string }): string | undefined =>
  source === "baton" ? undefined : source;

/** A path as it is; an id prefix in the project `here`, then everywhere. Several matches are listed, never guessed. */
export async function resolveRef(host: Host, ref: string, here = process.cwd()): Promise<Resolved> {
  if (PATH_LIKE.test(ref)) return { path: userPath(ref) };
  if (!ref.trim()) throw new CliError("The REF is empty. Pass a path or the start of a session's id.");
  const { catalogOf, defaultSource } = await import("../catalog.ts");
  const catalog = catalogOf(host);
  const source = defaultSource(host);
  let rows = await catalog.find(ref, { cwd: here, source });
  if (rows.length === 0) rows = await catalog.find(ref, { source });
  const [row] = rows;
  if (!row) throw new CliError(`No session found matching '${ref}'. baton --list --all shows every session.`);
  if (rows.length > 1) throw new CliError(ambiguity(ref, rows));
  return { path: row.path, cwd: row.cwd, foreign: foreignAgent(row) };
}

function ambiguity(ref: string, rows: CatalogRow[]): string {
  const idsDiffer = new Set(rows.map((row) => row.id)).size === rows.length;
  const lines = rows
    .slice(0, MATCHES_SHOWN)
    .map((row) => `  ${row.id}  ${idsDiffer ? row.cwd : row.path}  ${row.title}`);
  if (rows.length > MATCHES_SHOWN) lines.push(`  and ${rows.length - MATCHES_SHOWN} more`);
  return [`${rows.length} sessions match '${ref}'. Give more of the id, or a path:`, ...lines].join("\n");
}
