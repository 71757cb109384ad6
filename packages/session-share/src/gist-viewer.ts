import { SessionShareError } from "./errors.ts";
import { webUrl } from "./web-url.ts";

const MB = 1_000_000;
/** GitHub's API cuts a file here, and gistpreview then shows an empty page. */
const INLINE_LIMIT = 1 * MB;
/** gisthost follows the raw link, which works up to here. */
const RAW_LIMIT = 10 * MB;

/** Throws if no viewer could show a gist of this size. */
export function checkGistSize(bytes: number): void {
  if (bytes <= RAW_LIMIT) return;
  throw new SessionShareError(
    "too-large",
    `The page is ${(Math.ceil((bytes / MB) * 10) / 10).toFixed(1)} MB, and gist viewers show at most 10 MB.\n` +
      "Share fewer turns, send an export as a file, or set up a share handler.",
  );
}

export function checkViewer(viewer: string | undefined): void {
  if (viewer === undefined || webUrl(viewer)) return;
  const message = "The gist viewer is not an http(s) URL. Write it like https://viewer.example/?{id}";
  throw new SessionShareError("invalid-viewer", message);
}

/** The public viewers read github.com only, so a gist on another host has none unless the user names one. */
export function previewUrl(gist: { id: string; host: string }, bytes: number, viewer?: string): string | undefined {
  if (viewer) return viewer.includes("{id}") ? viewer.replaceAll("{id}", gist.id) : viewer + gist.id;
  if (gist.host !== "github.com") return undefined;
  return `https://${bytes < INLINE_LIMIT ? "gistpreview" : "gisthost"}.github.io/?${gist.id}`;
}
