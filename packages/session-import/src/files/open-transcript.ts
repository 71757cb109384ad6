import { FORMAT_VERSION } from "@baton/session-format";
import { openBytes } from "@baton/session-store";
import { convert, convertFrom, type Resumption } from "../convert.ts";
import type { Chunks, ImportOptions } from "../reader-input.ts";
import type { OpenedSession, OpenOptions } from "../source.ts";
import { bookmarksIn } from "./bookmark.ts";
import { unpacked } from "./decompress.ts";
import { chunksIn, SideFiles } from "./side-files.ts";
import type { TranscriptAgent } from "./transcript-agent.ts";

/** Reads the file as it is now, even while the other agent goes on writing. */
export async function openTranscript(
  agent: TranscriptAgent,
  path: string,
  options: OpenOptions,
): Promise<OpenedSession> {
  const read = await agent.reader();
  const file = openBytes(path);
  const sideFiles = new SideFiles(options);
  const close = (): void => {
    file.close();
    sideFiles.close();
  };
  const chunksFrom = (offset: number): Chunks => Object.assign(file.chunks(offset), { reread: file.read.bind(file) });
  try {
    const { size } = file.stats;
    const input = { ...withoutSkipped(agent.related?.(path, options, sideFiles) ?? {}, options), path, size };
    const bytes = await unpacked(path);
    const bookmarks = options.since && !bytes ? bookmarksIn<Resumption>(file, options.since.bookmark) : undefined;
    const from = bookmarks?.earlier;
    const tail = from && (await convertFrom(agent.name, read, chunksFrom(from.position.offset), input, from));
    const { session, next } = tail?.next
      ? tail
      : await convert(agent.name, read, bytes ? chunksIn(bytes) : chunksFrom(0), input);
    const growth = bookmarks &&
      next && { whole: !tail?.next, bookmark: bookmarks.next(next.from), unsettled: next.unsettled };
    return { path, session, storedVersion: FORMAT_VERSION, source: agent.name, compressed: !!bytes, growth, close };
  } catch (error) {
    close();
    throw error;
  }
}

function withoutSkipped(related: ImportOptions, { skip = [] }: OpenOptions): ImportOptions {
  return {
    ...related,
    subagents: skip.includes("subagents") ? undefined : related.subagents,
    blob: skip.includes("images") ? undefined : related.blob,
    title: skip.includes("name") ? undefined : related.title,
  };
}
