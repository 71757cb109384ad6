import { decodeLine, type JsonObject, LineSplitter } from "@baton/session-format";
import { type AgentAdapter, openSession } from "@baton/session-import";
import { isSettled, stampOf, statOf } from "../files.ts";
import { lineBlocks } from "../line-blocks.ts";
import type { StoredSession } from "../stores.ts";
import { NO_HEADER } from "../summarize.ts";
import { FilterBuilder, hasBit } from "./filter.ts";
import { type Basis, saveFilter } from "./filter-store.ts";
import { Needle } from "./needle.ts";
import { searchableTexts } from "./searchable.ts";

export interface FileSearch {
  text: string;
  file: StoredSession;
  /** Whether the file's bytes are its entries. */
  isPlain: boolean;
  /** Set if the file needs a new filter: the text's bits, and where to keep it. */
  unfiltered?: { bits: number[]; cacheDir: string };
}

/** A snippet around the text's first match in the file. */
export async function searchFile(
  search: FileSearch,
  agents?: AgentAdapter[],
  signal?: AbortSignal,
): Promise<string | undefined> {
  const { file, isPlain, unfiltered } = search;
  const needle = new Needle(search.text);
  try {
    if (!isPlain)
      return await (unfiltered
        ? searchAndFilter(file, needle, unfiltered.cacheDir, agents)
        : searchEntries(file, needle, agents));
    if (unfiltered) {
      const filter = await filterBytes(file, unfiltered.cacheDir, signal);
      if (!unfiltered.bits.every((bit) => hasBit(filter, bit))) return undefined;
    }
    return await searchLines(file, needle, signal);
  } catch {
    signal?.throwIfAborted();
    // A file that cannot be read is no reason to miss the others.
    return undefined;
  }
}

async function filterBytes(file: StoredSession, cacheDir: string, signal?: AbortSignal): Promise<Buffer> {
  const settled = file.stamp !== undefined;
  const builder = new FilterBuilder(file.size);
  for await (const block of lineBlocks(file.locator, file.size, signal)) builder.add(block);
  const filter = builder.finish();
  if (settled) saveFilter(cacheDir, file, [], filter);
  return filter;
}

/** Another agent's text is known only once it is imported, so one reading serves the search and the filter. */
async function searchAndFilter(
  file: StoredSession,
  needle: Needle,
  cacheDir: string,
  agents?: AgentAdapter[],
): Promise<string | undefined> {
  let settled = file.stamp !== undefined;
  const basis: Basis = [];
  const onPath = (path: string): void => {
    const stats = statOf(path);
    settled &&= isSettled(stats);
    basis.push([path, stampOf(stats)]);
  };
  const texts: string[] = [];
  const collect = (entry: JsonObject): undefined => {
    for (const text of searchableTexts(entry)) texts.push(text);
  };
  await findEntry(file, collect, agents, onPath);
  const builder = new FilterBuilder(texts.reduce((size, text) => size + text.length, 0));
  let snippet: string | undefined;
  for (const text of texts) {
    builder.add(Buffer.from(text.replaceAll("\\", "\\\\")));
    snippet ??= needle.snippetOf(text);
  }
  if (settled) saveFilter(cacheDir, file, basis, builder.finish());
  return snippet;
}

/** Parses only the lines that could hold the text, and stops at the first that does. */
async function searchLines(file: StoredSession, needle: Needle, signal?: AbortSignal): Promise<string | undefined> {
  let snippet: string | undefined;
  let damaged = false;
  const splitter = new LineSplitter(({ bytes }) => {
    if (snippet !== undefined || damaged || !needle.mayBeOn(bytes)) return;
    const record = decodeLine(bytes);
    if (typeof record?.type === "string") snippet = needle.snippetOfEntry(record);
    else damaged = true;
  });
  for await (const block of lineBlocks(file.locator, file.size, signal)) {
    splitter.push(block);
    if (snippet !== undefined || damaged) break;
  }
  splitter.end();
  return damaged ? searchEntries(file, needle) : snippet;
}

function searchEntries(file: StoredSession, needle: Needle, agents?: AgentAdapter[]): Promise<string | undefined> {
  return findEntry(file, (entry) => needle.snippetOfEntry(entry), agents);
}

/** The first text that `look` gives for one of the session's entries. */
async function findEntry(
  file: StoredSession,
  look: (entry: JsonObject) => string | undefined,
  agents?: AgentAdapter[],
  onPath?: (path: string) => void,
): Promise<string | undefined> {
  const { session, close } = await openSession(
    file,
    { fallbackHeader: NO_HEADER, skip: ["images", "name"], onPath },
    agents,
  );
  try {
    for (const node of session.nodes) {
      const found = look(session.record(node));
      if (found !== undefined) return found;
    }
    return undefined;
  } finally {
    close();
  }
}
