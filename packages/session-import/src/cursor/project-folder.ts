import { join, parse } from "node:path";
import { isFolder } from "@baton/session-store";
import { fileJson } from "../files/settings.ts";
import { namesIn } from "../files/walk.ts";
import { textOf } from "../loose-json.ts";
import { slugOf } from "./places.ts";

// A transcript names its project only by the slug of its folder, which many paths share.

const PROJECT = /^(.*[/\\]([^/\\]+))[/\\]agent-transcripts[/\\]/;
const ABSOLUTE = /^(\/|[a-z]:[/\\])/i;

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The folder that Cursor noted beside a transcript, and the folders on this machine that have its slug. */
export function projectOf(transcript: string): { own?: string; known: string[] } {
  const [, folder, slug] = PROJECT.exec(transcript) ?? [];
  if (!folder || !slug) return { known: [] };
  const own = textOf(fileJson(join(folder, ".workspace-trusted")).workspacePath);
  if (own && isSame(slugOf(own), slug)) return { own, known: [] };
  const root = process.platform === "win32" ? `${slug[0]}:\\` : parse(folder).root;
  return { known: foldersWith(slug.toLowerCase(), root) };
}

function foldersWith(slug: string, parent: string): string[] {
  return namesIn(parent).flatMap((name) => {
    const path = join(parent, name);
    const own = slugOf(path).toLowerCase();
    if (!`${slug}-`.startsWith(`${own}-`) || !slugOf(name) || !isFolder(path)) return [];
    return own === slug ? [path] : foldersWith(slug, path);
  });
}

/** The start of `mentioned` that is the project of this transcript, if it has one. */
export function projectIn(mentioned: string, transcript: string): string | undefined {
  const slug = PROJECT.exec(transcript)?.[2];
  if (!slug || !ABSOLUTE.test(mentioned) || mentioned.length > 4096) return undefined;
  const starts = [...mentioned.matchAll(/[/\\]|$/g)].map(({ index }) => mentioned.slice(0, index));
  return starts.find((start) => isSame(slugOf(start), slug));
}
