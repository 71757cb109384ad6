import { unlessFailing } from "@baton/session-store";
import { objectOf, textOf } from "../loose-json.ts";

const URI = /^([a-z][\w+.-]*):\/\/([^/?#]*)([^?#]*)/i;
/** Any other scheme names what is on no disk, such as a repository that is browsed on GitHub. */
const ON_A_DISK = new Set<unknown>(["file", "vscode-remote"]);

/**
 * The path in a URI, given as text or in parts, as the machine that has the file spells it. That need not be this one:
 * a window on Windows can work on Linux.
 */
export function pathIn(uri: unknown): string | undefined {
  const parts = typeof uri === "string" ? partsOf(uri) : objectOf(uri);
  const path = textOf(parts.path)?.replace(/(?<=[^:])\/$/, "");
  if (!path || !ON_A_DISK.has(parts.scheme)) return undefined;
  if (parts.scheme === "file" && textOf(parts.authority)) return `//${parts.authority}${path}`.replaceAll("/", "\\");
  // Tools get a drive's letter in lower case, however the folder was opened.
  return /^\/[a-z]:/i.test(path) ? path.charAt(1).toLowerCase() + path.slice(2).replaceAll("/", "\\") : path;
}

function partsOf(uri: string): Record<string, string | undefined> {
  const [, scheme, authority, path] = (URI.exec(uri) ?? []).map(
    (part) => unlessFailing(() => decodeURIComponent(part)) ?? part,
  );
  return { scheme, authority, path };
}
