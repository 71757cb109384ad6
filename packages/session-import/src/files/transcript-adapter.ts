import type { Session } from "@baton/session-format";
import { readHead } from "@baton/session-store";
import type { AgentAdapter } from "../adapter.ts";
import type { Chunks, ImportOptions } from "../reader-input.ts";
import { detectAgent } from "./detect.ts";
import { sessionFiles } from "./session-files.ts";
import type { TranscriptAgent } from "./transcript-agent.ts";

const PEEK_BYTES = [4 << 10, 64 << 10];

export interface TranscriptAdapter extends AgentAdapter {
  convert(chunks: Chunks, options: ImportOptions): Promise<Session>;
}

export const isTranscriptAdapter = (adapter: AgentAdapter): adapter is TranscriptAdapter => "convert" in adapter;

export function transcriptAdapter(agent: TranscriptAgent): TranscriptAdapter {
  const adapter: TranscriptAdapter = {
    ...agent,
    ...sessionFiles(agent),
    async convert(chunks, options) {
      const [{ convert }, read] = await Promise.all([import("../convert.ts"), agent.reader()]);
      return (await convert(agent.name, read, chunks, options)).session;
    },
    async peek(path) {
      for (const size of agent.confirms ? PEEK_BYTES : []) {
        const head = readHead(path, size);
        if (!detectAgent(head, [adapter])) continue;
        const header = (await adapter.convert([head], { path }).catch(() => undefined))?.header;
        if (header?.cwd && agent.confirms?.(path, header)) return { id: header.id, cwd: header.cwd };
      }
      return undefined;
    },
    async open(path, options) {
      const { openTranscript } = await import("./open-transcript.ts");
      return openTranscript(agent, path, options);
    },
  };
  return adapter;
}
