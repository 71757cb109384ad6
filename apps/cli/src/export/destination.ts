import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { CliError, codeOf } from "../errors.ts";
import type { Host } from "../host.ts";
import { userPath } from "../paths.ts";
import { openJsonl } from "../refs/open-source.ts";
import type { ExportOptions, Format } from "./options.ts";

const FORMAT_BY_EXTENSION = new Map<string, Format>([
  [".md", "md"],
  [".markdown", "md"],
  [".jsonl", "jsonl"],
  [".txt", "txt"],
]);

export function formatOf({ format, out = "" }: ExportOptions): Format {
  if (/\.(gz|zst)$/i.test(out)) throw new CliError("Baton does not compress exports. Export to - and pipe it on.");
  return format ?? FORMAT_BY_EXTENSION.get(extname(out).toLowerCase()) ?? "html";
}

/** Where an export goes: `path` to show, and `file` to write, which differs if `path` is a link. */
export async function findDestination(
  host: Host,
  input: string,
  options: ExportOptions,
): Promise<{ path: string; file: string }> {
  const stem = basename(input).replace(/(\.(jsonl|html))?(\.(gz|zst))?$/i, "");
  let path = userPath(options.out ?? ".");
  if (options.out?.endsWith("/") || statOf(path)?.isDirectory()) {
    path = join(path, `baton-session-${stem}.${formatOf(options)}`);
  }
  const extension = extname(path).toLowerCase();
  if (!options.format && formatOf(options) === "html" && !/^(\.html?)?$/.test(extension)) {
    host.ui.warn(`${extension} names no format, so the export is HTML. --format picks md, jsonl or txt.`);
  }
  const existing = statOf(path);
  if (!existing) return { path, file: path };
  const source = statOf(input);
  if (existing.dev === source?.dev && existing.ino === source.ino) {
    throw new CliError(`Cannot export to ${path}: it is the session being exported. Choose another name.`);
  }
  if (!existing.isFile()) throw new CliError(`Cannot export to ${path}: it is not a regular file. Use - for stdout.`);
  if (!options.force && (await holdsSession(host, path))) {
    throw new CliError(`${path} is a session file. Choose another name, or pass --force to replace it.`);
  }
  return { path, file: realpathSync(path) };
}

/** A file that cannot be read, or is damaged, may be someone's only copy too. */
async function holdsSession(host: Host, path: string): Promise<boolean> {
  try {
    (await openJsonl(host, path, { skim: true })).close();
    return true;
  } catch (error) {
    return codeOf(error) !== "not-a-session" && codeOf(error) !== "empty";
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Writing there will name the cause.
    return undefined;
  }
}
