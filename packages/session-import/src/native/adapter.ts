import { join } from "node:path";
import { SessionScanner } from "@baton/session-format";
import { readHeader, readSession } from "@baton/session-store";
import type { AgentAdapter, OpenedSession, OpenOptions, SessionFolder } from "../adapter.ts";
import { unpacked } from "../files/decompress.ts";
import { isReadableFile } from "../files/file-system.ts";
import { folderFromEnv, sessionFiles } from "../files/session-files.ts";

/** Baton, xcsh and pi write one format, and differ only in where they keep it. */
const nativeFormat: Pick<AgentAdapter, "version" | "peek" | "open"> = {
  version: 1,
  async peek(path) {
    const header = readHeader(path);
    return header?.cwd ? { id: header.id, cwd: header.cwd } : undefined;
  },
  open: openNative,
};

export const baton: AgentAdapter = {
  name: "baton",
  storage: async () => (await import("./storage.ts")).bucketStorage,
  detect: (fields) => fields.get("type") === "session" || fields.has("parentId"),
  ...nativeFormat,
  ...sessionFiles({
    folders: ({ agentDir, sessionDir }) => [sessionDir ? flat(sessionDir) : buckets(agentDir)],
  }),
};

export const pi: AgentAdapter = {
  name: "pi",
  storage: async () => (await import("./storage.ts")).piStorage,
  ...nativeFormat,
  ...sessionFiles({
    folders(places) {
      const agentDir = folderFromEnv(places, "PI_CODING_AGENT_DIR") ?? join(places.home, ".pi", "agent");
      const sessionDir = folderFromEnv(places, "PI_CODING_AGENT_SESSION_DIR");
      return [buckets(agentDir), ...(sessionDir ? [flat(sessionDir)] : [])];
    },
  }),
  writer: async () => (await import("./writer.ts")).piWriter((places) => pi.folders?.(places) ?? []),
};

const buckets = (agentDir: string): SessionFolder => ({ path: join(agentDir, "sessions"), name: "sessions", depth: 2 });
const flat = (path: string): SessionFolder => ({ path, name: "sessions/flat", depth: 1 });

async function openNative(path: string, options: OpenOptions): Promise<OpenedSession> {
  const isReadable = isReadableFile(path);
  const bytes = isReadable ? await unpacked(path) : undefined;
  if (isReadable && !bytes && options.since) return (await import("./growth.ts")).openGrowing(path, options);
  if (!bytes) return { ...(await readSession(path, options)), source: "native", compressed: false };
  const scanner = new SessionScanner({ fallbackHeader: options.fallbackHeader });
  scanner.push(bytes);
  const { session, storedVersion } = scanner.finish((offset, size) => bytes.subarray(offset, offset + size));
  return { path, session, storedVersion, source: "native", compressed: true, close() {} };
}
