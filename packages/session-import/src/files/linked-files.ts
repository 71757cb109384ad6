import { createReadStream } from "node:fs";
import { join } from "node:path";
import { statOf } from "@baton/session-store";
import type { RawFile } from "../adapter.ts";
import { unpacked } from "./decompress.ts";
import { agentFolderOf } from "./session-files.ts";

/** Longer than any match, so that one which two chunks share is found. */
const OVERLAP = 256;

/** What the first group of a global `pattern` captures anywhere in a transcript. */
async function namedIn(path: string, pattern: RegExp): Promise<Set<string>> {
  const found = new Set<string>();
  const bytes = await unpacked(path);
  let text = "";
  for await (const chunk of bytes ? [bytes] : createReadStream(path, { highWaterMark: 1 << 20 })) {
    text = text.slice(-OVERLAP) + Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    for (const [, name] of text.matchAll(pattern)) found.add(name as string);
  }
  return found;
}

function rawFileAt(path: string, name: string): RawFile[] {
  return statOf(path)?.isFile() ? [{ name, path, read: () => createReadStream(path) }] : [];
}

/** The images that xcsh and oh-my-pi keep in one folder for all sessions, for any of these transcripts. */
export async function linkedBlobs(files: readonly RawFile[]): Promise<RawFile[]> {
  const transcripts = files.flatMap(({ path }) => (path?.includes(".jsonl") ? [path] : []));
  const home = transcripts[0] && agentFolderOf(transcripts[0]);
  if (!home || !statOf(join(home, "blobs"))) return [];
  const hashes = new Set<string>();
  for (const path of transcripts)
    for (const hash of await namedIn(path, /blob:sha256:([\da-f]{64})/g)) hashes.add(hash);
  return [...hashes].flatMap((hash) => rawFileAt(join(home, "blobs", hash), `blobs/${hash}`));
}
