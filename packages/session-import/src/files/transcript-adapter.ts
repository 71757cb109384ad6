import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import { FORMAT_VERSION, type Session, type SessionHeader } from "@baton/session-format";
import type { AgentAdapter, OpenOptions } from "../adapter.ts";
import type { Chunks, ImportOptions, SubagentFile } from "../reader-input.ts";
import type { Reader } from "../transcript.ts";
import { unpacked } from "./decompress.ts";
import { detectAgent } from "./detect.ts";
import { readHead, statOf } from "./file-system.ts";
import { lineBlocks } from "./line-blocks.ts";
import { type FileLayout, sessionFiles } from "./session-files.ts";

const PEEK_BYTES = [4 << 10, 64 << 10];

/** An agent that keeps each session as a transcript file in a format of its own. */
export interface TranscriptAgent extends FileLayout, Required<Pick<AgentAdapter, "name" | "version" | "detect">> {
  names?: AgentAdapter["names"];
  /** Imports the reader, so that a program which meets none of these files never loads it. */
  reader(): Promise<Reader>;
  /** How the reader gets at what lies beside the transcript. */
  related?(path: string, options: OpenOptions): ImportOptions;
  /** Whether the path bears out the folder that the first records name. */
  confirmsCwd?(path: string, cwd: string): boolean;
}

export interface TranscriptAdapter extends AgentAdapter {
  convert(chunks: Chunks, options: ImportOptions): Promise<Session>;
}

export const isTranscriptAdapter = (adapter: AgentAdapter): adapter is TranscriptAdapter => "convert" in adapter;

export function transcriptAdapter(agent: TranscriptAgent): TranscriptAdapter {
  const { name, version, detect, names } = agent;
  // A file can hold several ids, and a session can move to another project. Its path says so.
  const isConfirmed = (path: string, { id, cwd }: SessionHeader): boolean =>
    basename(path).includes(id) && (agent.confirmsCwd?.(path, cwd) ?? true);
  const adapter: TranscriptAdapter = {
    name,
    version,
    detect,
    names,
    ...sessionFiles(agent),
    async convert(chunks, options) {
      const [{ convert }, read] = await Promise.all([import("../convert.ts"), agent.reader()]);
      return convert(name, read, chunks, options);
    },
    async peek(path) {
      for (const size of PEEK_BYTES) {
        const head = readHead(path, size);
        if (!detectAgent(head, [adapter])) continue;
        const header = (await adapter.convert([head], { path }).catch(() => undefined))?.header;
        if (header?.cwd && isConfirmed(path, header)) return { id: header.id, cwd: header.cwd };
      }
      return undefined;
    },
    async open(path, options) {
      const { size } = statSync(path);
      const { subagents, blob, title, ...related } = agent.related?.(path, options) ?? {};
      const { skip = [] } = options;
      const bytes = await unpacked(path);
      // Read up to the size that the origin notes, even while the other agent goes on writing.
      const session = await adapter.convert(bytes ? [bytes] : lineBlocks(path, size), {
        ...related,
        path,
        size,
        subagents: skip.includes("subagents") ? undefined : subagents,
        blob: skip.includes("images") ? undefined : blob,
        title: skip.includes("name") ? undefined : title,
      });
      return { path, session, storedVersion: FORMAT_VERSION, source: name, compressed: !!bytes, close() {} };
    },
  };
  return adapter;
}

/** Those of the pairs of a subagent's id and its path that are there to read. */
export function* subagentFiles(found: [id: string, path: string][], { onPath }: OpenOptions): Generator<SubagentFile> {
  for (const [agentId, path] of found) {
    onPath?.(path);
    if (statOf(path)?.isFile()) yield { agentId, chunks: chunksOf(path) };
  }
}

export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const bytes = await unpacked(path);
  yield* bytes ? [bytes] : createReadStream(path);
}
