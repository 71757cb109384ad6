import { resolve } from "node:path";
import { SessionFormatError } from "@baton/session-format";
import { type SessionKey, SessionStoreError } from "@baton/session-store";
import type { AgentAdapter } from "./adapter.ts";
import { AGENTS } from "./agents.ts";
import { SessionImportError } from "./errors.ts";
import { contentHead } from "./files/decompress.ts";
import { detectAgent } from "./files/detect.ts";
import { isReadableFile } from "./files/file-system.ts";
import { baton } from "./native/adapter.ts";
import type { OpenedSession, OpenOptions, SessionSource } from "./source.ts";

const HEAD_BYTES = 16 << 10;
/** For a file whose first lines are both long and damaged. */
const LONG_HEAD_BYTES = 32 << 20;

type Address = string | Required<Pick<SessionKey, "agent" | "locator">>;

/** Opens a stored session, or the one at a path, for reading. A file, plain or compressed, is known by what it holds, wherever it lies. */
export async function openSession(
  address: Address,
  options: OpenOptions = {},
  sources: readonly SessionSource[] = AGENTS,
): Promise<OpenedSession> {
  try {
    return await open(address, options, sources);
  } catch (cause) {
    if (!(cause instanceof SessionFormatError)) throw cause;
    const path = typeof address === "string" ? resolve(address) : address.locator;
    throw new SessionStoreError(cause.code, `${path}: ${cause.message}`, { path, cause });
  }
}

function open(address: Address, options: OpenOptions, sources: readonly SessionSource[]): Promise<OpenedSession> {
  const agents = sources.filter((source): source is AgentAdapter => "rawFiles" in source);
  if (typeof address === "string") {
    const path = resolve(address);
    return agents.find((agent) => agent.locates?.(path))?.open(path, options) ?? openFile(path, options, agents);
  }
  const holder = sources.find((source) => source.locates?.(address.locator));
  if (holder) return holder.open(address.locator, options);
  const adapter = agents.find(({ name }) => name === address.agent);
  if (!adapter) throw new SessionImportError("unknown-agent", `No adapter reads the sessions of ${address.agent}`);
  return adapter.folders ? openFile(address.locator, options, agents) : adapter.open(address.locator, options);
}

async function openFile(path: string, options: OpenOptions, agents: readonly AgentAdapter[]): Promise<OpenedSession> {
  // What nobody claims goes to Baton's own reader, which has the words for every cause.
  const readerFor = async (bytes: number): Promise<AgentAdapter> =>
    (isReadableFile(path) && detectAgent(await contentHead(path, bytes), agents)) || baton;
  const reader = await readerFor(HEAD_BYTES);
  return reader.open(path, options).catch(async (error) => {
    const second = error.code === "not-a-session" ? await readerFor(LONG_HEAD_BYTES) : reader;
    if (second === reader) throw error;
    return second.open(path, options);
  });
}
