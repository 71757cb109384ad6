import { realpathSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { openSession } from "@baton/session-import";
import { codeOf, statOf } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { foreignOwner, type Service, userPath } from "../service.ts";

export type ExportFormat = "html" | "md" | "jsonl" | "txt";

export interface DestinationOptions {
  /** A file, or a folder for one of the default name. By default the service's folder. */
  out?: string;
  /** By default, the one that `out`'s extension names, else HTML. */
  format?: ExportFormat;
  /** Replaces another session file. Nothing replaces the input, a session in use, or another agent's. */
  force?: boolean;
}

export interface Destination {
  /** To show. */
  path: string;
  /** To write. It differs if `path` is a link. */
  file: string;
  replacesSession: boolean;
}

const FORMAT_BY_EXTENSION = new Map<string, ExportFormat>([
  [".md", "md"],
  [".markdown", "md"],
  [".jsonl", "jsonl"],
  [".txt", "txt"],
]);

export function formatOf({ format, out = "", summary }: DestinationOptions & { summary?: boolean }): ExportFormat {
  if (/\.(gz|zst)$/i.test(out)) {
    throw new SessionServiceError("bad-options", "Baton does not compress exports. Export to - and pipe it on.");
  }
  const named = format ?? FORMAT_BY_EXTENSION.get(extname(out).toLowerCase());
  if (summary && (named ?? (/\.html?$/i.test(out) ? "html" : "md")) !== "md") {
    throw new SessionServiceError("bad-options", "A summary is Markdown. Use --format md, or a name that ends in .md.");
  }
  return named ?? (summary ? "md" : "html");
}

/** Where the export of `input` goes. Refuses whatever would cost a session. */
export async function findDestination(
  service: Service,
  input: string,
  options: DestinationOptions,
): Promise<Destination> {
  // A locator that is no path can hold anything.
  const stem = basename(input)
    .replace(/(\.(jsonl|html))?(\.(gz|zst))?$/i, "")
    .replace(/[\\:*?"<>|\p{Cc}]/gu, "-");
  let path = userPath(service, options.out ?? ".");
  if (options.out?.endsWith("/") || statOf(path)?.isDirectory()) {
    path = join(path, `baton-session-${stem}.${formatOf(options)}`);
  }
  const extension = extname(path).toLowerCase();
  if (!options.format && formatOf(options) === "html" && !/^(\.html?)?$/.test(extension)) {
    const message = `${extension} names no format, so the export is HTML. --format picks md, jsonl or txt.`;
    service.notify({ kind: "warning", message });
  }
  const existing = statOf(path);
  if (!existing) return { path, file: path, replacesSession: false };

  const refusal = (cause: string): Error =>
    new SessionServiceError("bad-destination", `Cannot export to ${path}: ${cause}`, { path });
  const source = statOf(input);
  if (existing.dev === source?.dev && existing.ino === source.ino) {
    throw refusal("it is the session being exported. Choose another name.");
  }
  if (!existing.isFile()) throw refusal("it is not a regular file. Use - for stdout.");
  const file = realpathSync(path);
  const owner = foreignOwner(service, file);
  if (owner) throw refusal(`it is a file of ${owner}, which Baton never replaces. Choose another name.`);
  const replacesSession = await holdsSession(service, file);
  if (replacesSession && !options.force) {
    throw new SessionServiceError("session-in-the-way", `${path} is a session file.`, { path });
  }
  return { path, file, replacesSession };
}

/** A file that cannot be read, or is damaged, may be someone's only copy too. */
async function holdsSession({ agents }: Service, path: string): Promise<boolean> {
  try {
    (await openSession(path, { skim: true }, agents)).close();
    return true;
  } catch (error) {
    return codeOf(error) !== "not-a-session" && codeOf(error) !== "empty";
  }
}
