import { join } from "node:path";
import { SessionScanner } from "@baton/session-format";
import { readHeader, readSession } from "@baton/session-store";
import type { AgentAdapter, SessionFolder } from "../adapter.ts";
import { unpacked } from "../files/decompress.ts";
import { isReadableFile } from "../files/file-system.ts";
import { sessionFiles } from "../files/session-files.ts";
import { type FolderSetting, folderFromSettings } from "../files/settings.ts";
import { SideFiles } from "../files/side-files.ts";
import { folderFromEnv } from "../places.ts";
import type { OpenedSession, OpenOptions } from "../source.ts";
import { resumeInPi } from "./resume.ts";

/** Baton, xcsh and pi write one format, and differ only in where they keep it. */
const nativeFormat: Pick<AgentAdapter, "version" | "peek" | "open"> = {
  version: 2,
  async peek(path) {
    const header = readHeader(path);
    return header?.cwd ? { id: header.id, cwd: header.cwd } : undefined;
  },
  open: openWithSubagents,
};

export const baton: AgentAdapter = {
  name: "baton",
  label: "Baton",
  variables: ["XDG_DATA_HOME"],
  storage: async () => (await import("./storage.ts")).bucketStorage,
  detect: (fields) => fields.get("type") === "session" || fields.has("parentId"),
  ...nativeFormat,
  ...sessionFiles({
    folders: (places) => {
      const dataHome = folderFromEnv(places, "XDG_DATA_HOME");
      const moved = dataHome ? [buckets(join(dataHome, "xcsh"))] : [];
      return places.sessionDir ? [flat(places.sessionDir)] : [buckets(places.agentDir), ...moved];
    },
  }),
};

export const pi: AgentAdapter = {
  name: "pi",
  variables: ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"],
  storage: async () => (await import("./storage.ts")).piStorage,
  ...nativeFormat,
  ...sessionFiles({
    folders(places, onProblem) {
      const agentDir = folderFromEnv(places, "PI_CODING_AGENT_DIR") ?? join(places.home, ".pi", "agent");
      const sessionDir =
        folderFromEnv(places, "PI_CODING_AGENT_SESSION_DIR") ??
        folderFromSettings(places, piSetting(agentDir), onProblem);
      return [buckets(agentDir), ...(sessionDir ? [flat(sessionDir)] : [])];
    },
  }),
  resume: resumeInPi,
  writer: async () => (await import("./writer.ts")).piWriter((places) => pi.folders?.(places) ?? []),
};

const buckets = (agentDir: string): SessionFolder => ({ path: join(agentDir, "sessions"), name: "sessions", depth: 2 });
const flat = (path: string): SessionFolder => ({ path, name: "sessions/flat", depth: 1 });

const piSetting = (userFolder: string): FolderSetting => ({
  agent: "pi",
  inProject: ".pi",
  userFolder,
  valueIn: (text) => JSON.parse(text.trim() || "{}")?.sessionDir,
});

async function openWithSubagents(path: string, options: OpenOptions): Promise<OpenedSession> {
  const sideFiles = new SideFiles(options);
  const files = options.nativeSubagents ? sideFiles.amongArtifacts(path) : [];
  if (files.length === 0) return openNative(path, options);
  const { withSubagents } = await import("./subagents.ts");
  const opened = await openNative(path, { ...options, since: undefined });
  // A copy of another agent's session has its subagents as entries already.
  if (opened.session.header.origin) return opened;
  const close = (): void => {
    opened.close();
    sideFiles.close();
  };
  try {
    return { ...opened, session: await withSubagents(opened.session, files, sideFiles), close };
  } catch (error) {
    close();
    throw error;
  }
}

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
