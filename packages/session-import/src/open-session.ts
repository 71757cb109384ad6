import { resolve } from "node:path";
import { SessionFormatError } from "@baton/session-format";
import { SessionStoreError } from "@baton/session-store";
import type { AgentAdapter, OpenedSession, OpenOptions, SessionKey } from "./adapter.ts";
import { AGENTS } from "./agents.ts";
import { SessionImportError } from "./errors.ts";
import { contentHead } from "./files/decompress.ts";
import { detectAgent } from "./files/detect.ts";
import { isReadableFile } from "./files/file-system.ts";
import { baton } from "./native/adapter.ts";

const HEAD_BYTES = 16 << 10;
/** For a file whose first lines are both long and damaged. */
const LONG_HEAD_BYTES = 32 << 20;

/** A stored session, or the path of any file that holds one. */
export type SessionAddress = Pick<SessionKey, "agent" | "locator"> | string;

/** Opens a session for reading. A file, plain or compressed, is known by what it holds, wherever it lies. */
export async function openSession(
  address: SessionAddress,
  options: OpenOptions = {},
  agents: readonly AgentAdapter[] = AGENTS,
): Promise<OpenedSession> {
  if (typeof address === "string") {
    const path = resolve(address);
    return agents.find((agent) => agent.locates?.(path))?.open(path, options) ?? openFile(path, options, agents);
  }
  const holder = agents.find((agent) => agent.locates?.(address.locator));
  const adapter = holder ?? agents.find(({ name }) => name === address.agent);
  if (!adapter) throw new SessionImportError("unknown-agent", `No adapter reads the sessions of ${address.agent}`);
  return adapter.folders ? openFile(address.locator, options, agents) : adapter.open(address.locator, options);
}

async function openFile(path: string, options: OpenOptions, agents: readonly AgentAdapter[]): Promise<OpenedSession> {
  // What nobody claims goes to Baton's own reader, which has the words for every cause.
  const readerFor = async (bytes: number): Promise<AgentAdapter> =>
    (isReadableFile(path) && detectAgent(await contentHead(path, bytes), agents)) || baton;
  try {
    const reader = await readerFor(HEAD_BYTES);
    return await reader.open(path, options).catch(async (error) => {
      const second = error.code === "not-a-session" ? await readerFor(LONG_HEAD_BYTES) : reader;
      if (second === reader) throw error;
      return second.open(path, options);
    });
  } catch (cause) {
    if (!(cause instanceof SessionFormatError)) throw cause;
    throw new SessionStoreError(cause.code, `${path}: ${cause.message}`, { path, cause });
  }
}
