import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { openTranscript, type TranscriptFile } from "@baton/session-catalog";
import type { ReadOptions } from "@baton/session-store";
import { CliError, describeError } from "../errors.ts";
import type { Host } from "../host.ts";

const isPage = (path: string): boolean => /\.html?$/i.test(path);

/** Opens anything that holds a session, for reading: any agent's file, compressed or not, or an exported page. */
export function openSource(host: Host, path: string, options?: ReadOptions): Promise<TranscriptFile> {
  return isPage(path) ? openPage(host, path) : openJsonl(host, path, options);
}

export async function withSource<Result>(
  host: Host,
  path: string,
  options: ReadOptions,
  use: (source: TranscriptFile) => Promise<Result>,
): Promise<Result> {
  const source = await openSource(host, path, options);
  try {
    return await use(source);
  } finally {
    source.close();
  }
}

export function openJsonl(host: Host, path: string, options?: ReadOptions): Promise<TranscriptFile> {
  return openTranscript(path, { blobsDir: join(host.store.agentDir, "blobs"), ...options });
}

async function openPage(host: Host, path: string): Promise<TranscriptFile> {
  // A missing file, a folder and a pipe get the same words as for any other REF.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return openJsonl(host, path);
  const { readPage } = await import("@baton/session-export-html");
  try {
    const session = await readPage(await readFile(path));
    return {
      path,
      session,
      storedVersion: session.header.version,
      source: "native",
      compressed: true,
      close: () => {},
    };
  } catch (cause) {
    throw new CliError(`${path}: ${describeError(cause)}`, { cause });
  }
}

/** Whether it is a plain file in Baton's own format, which is all that Baton ever appends to or repairs. */
export function isResumableInPlace({ source, compressed }: TranscriptFile): boolean {
  return source === "native" && !compressed;
}
