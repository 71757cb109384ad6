import { createReadStream, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Chunks, ImportOptions, Source, SubagentFile } from "@baton/session-import";
import { agentFolderOf, codexNames } from "../agent-folder.ts";
import { readHead, statOf, TRANSCRIPT_ENDING, transcriptsIn, unlessFailing } from "../files.ts";
import { compressionOf, decompress } from "./decompress.ts";

/** What to fetch from beside a transcript. */
export interface Wanted {
  subagents?: boolean;
  blobs?: boolean;
  name?: boolean;
  /** Hears, before it is read, of each file or folder that the subagents or the earlier history depend on. */
  onPath?: (path: string) => void;
}

type Finder = (path: string, sessionId: string, agentIds: string[], onFolder: Wanted["onPath"]) => [string, string][];

const SUBAGENT_DEPTH = 5;
/** Ids come from the transcript and go into paths. */
const isPlainName = (id: string): boolean => /^[\w-]+$/.test(id);
const stemOf = (path: string): string => basename(path).replace(TRANSCRIPT_ENDING, "");

/** Each gives pairs of a subagent's id and its file. */
const SUBAGENT_FINDERS: Record<Source, Finder> = {
  "claude-code"(path, sessionId, agentIds, onFolder) {
    const folders = [...new Set([stemOf(path), sessionId])].map((name) => join(dirname(path), name, "subagents"));
    const nested = folders.flatMap((folder) =>
      transcriptsIn(folder, { depth: SUBAGENT_DEPTH, attachments: true, onFolder }),
    );
    const siblings = agentIds.filter(isPlainName).map((id) => join(dirname(path), `agent-${id}.jsonl`));
    return [...nested.sort(), ...siblings]
      .filter((file) => stemOf(file).startsWith("agent-"))
      .map((file) => [stemOf(file).slice("agent-".length), file]);
  },
  codex(path, _, agentIds) {
    if (agentIds.length === 0) return [];
    const files = rolloutsAround(path);
    return agentIds.filter(isPlainName).flatMap((id): [string, string][] => {
      const file = files.findLast((file) => stemOf(file).endsWith(`-${id}`) || stemOf(file).includes(`-${id}_`));
      return file ? [[id, file]] : [];
    });
  },
  omp(path, _, __, onFolder) {
    if (!isPlainName(stemOf(path).replaceAll(".", ""))) return [];
    const files = transcriptsIn(join(dirname(path), stemOf(path)), {
      depth: SUBAGENT_DEPTH,
      attachments: true,
      onFolder,
    });
    return files.sort().map((file) => [stemOf(file), file]);
  },
};

/** The files of the Codex store that holds `path`, or else those beside it, by name. */
function rolloutsAround(path: string): string[] {
  const home = agentFolderOf(path);
  const files = home
    ? ["sessions", "archived_sessions"].flatMap((name) => transcriptsIn(join(home, name), { depth: 4 }))
    : transcriptsIn(dirname(path), { depth: 1 });
  return files.sort();
}

export function relatedFiles(source: Source, path: string, wanted: Wanted, blobsDir?: string): ImportOptions {
  const home = agentFolderOf(path);
  const blobFolders = [home && join(home, "blobs"), blobsDir].filter((folder) => folder !== undefined);
  function* subagents(sessionId: string, agentIds: string[]): Generator<SubagentFile> {
    for (const [agentId, file] of SUBAGENT_FINDERS[source](path, sessionId, agentIds, wanted.onPath)) {
      wanted.onPath?.(file);
      if (statOf(file)?.isFile()) yield { agentId, chunks: chunksOf(file) };
    }
  }
  const blob = (hash: string): string | undefined => {
    const file = blobFolders.map((folder) => join(folder, hash)).find((file) => statOf(file)?.isFile());
    return file && unlessFailing(() => readFileSync(file, "base64"));
  };
  const rollout = (id: string): Chunks | undefined => {
    const isNamed = (file: string): boolean => ["-", "_"].some((joint) => stemOf(file).endsWith(joint + id));
    const file = rolloutsAround(path).find((file) => file !== path && isNamed(file));
    // Without a file to watch, nothing would tell when one appears.
    wanted.onPath?.(file ?? dirname(path));
    return file && statOf(file)?.isFile() ? chunksOf(file) : undefined;
  };
  return {
    rollout,
    subagents: wanted.subagents ? subagents : undefined,
    blob: wanted.blobs ? blob : undefined,
    title: wanted.name && source === "codex" && home ? (id) => codexNames(home).get(id) : undefined,
  };
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const compression = compressionOf(readHead(path, 4));
  yield* compression ? [await decompress(path, compression)] : createReadStream(path);
}
