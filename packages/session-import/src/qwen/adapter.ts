import { basename, dirname, join } from "node:path";
import { isPlainName, stemOf } from "../files/file-system.ts";
import { type TranscriptAdapter, transcriptAdapter } from "../files/transcript-adapter.ts";
import type { SessionToResume, WayToResume } from "../resume.ts";
import { dashed, folders, isEarlyFile } from "./places.ts";

const FIRST_KEYS = "uuid,parentUuid,sessionId,timestamp,type";
/** A session lies in `<project>/chats` or its `archive`, and its subagents in `<project>/subagents/<its id>`. */
const SESSION = /^(.+)[/\\]chats[/\\](archive[/\\])?[^/\\]+$/;

const isArchived = (path: string): boolean => Boolean(SESSION.exec(path)?.[2]);

function subagentFolder(path: string): string | undefined {
  const project = SESSION.exec(path)?.[1];
  return project && isPlainName(stemOf(path)) ? join(project, "subagents", stemOf(path)) : undefined;
}

const files = transcriptAdapter({
  name: "qwen",
  label: "Qwen Code",
  variables: ["QWEN_HOME", "QWEN_RUNTIME_DIR"],
  version: 1,
  reader: async () => (await import("./reader.ts")).readQwen,
  storage: async () => (await import("./storage.ts")).qwenStorage,
  resume,

  folders,
  ending:
    /[/\\](?:chats[/\\]session-[^/\\]*\.json|(?:chats(?:[/\\]archive)?[/\\][^/\\.]+|agent-[^/\\]+)\.jsonl)(\.gz|\.zst)?$/,
  enters: (name, depth) => (depth === 3 ? name === "chats" || name === "subagents" : depth <= 4),
  sessionsAmong(paths) {
    const withParent = new Set(paths.map(subagentFolder));
    return paths.filter((path) => !withParent.has(dirname(path)));
  },
  sideFiles(path, { filesUnder }) {
    const folder = subagentFolder(path);
    // A `.stream` is the reply that is being written.
    return folder ? filesUnder(folder).filter((file) => !file.endsWith(".stream")) : [];
  },
  locates: isEarlyFile,
  confirms: (path, { id, cwd }) =>
    stemOf(path) === id && basename(SESSION.exec(path)?.[1] ?? "").toLowerCase() === dashed(cwd).toLowerCase(),

  // Claude Code has the same keys. It writes them in another order, and adds `isSidechain` and `userType` to all.
  detect(fields) {
    if (!fields.has("parentUuid") || fields.has("userType")) return false;
    if ([...fields.keys()].join().includes(FIRST_KEYS)) return true;
    return !fields.has("isSidechain") && (fields.get("version") ?? "").startsWith("0.");
  },

  related: (path, _, sideFiles) => ({
    subagents() {
      const folder = subagentFolder(path);
      const found = folder ? sideFiles.transcriptsUnder(folder) : [];
      return sideFiles.subagents(found.map((file) => [stemOf(file).replace(/^agent-/, ""), file]));
    },
  }),
});

export const qwen: TranscriptAdapter = {
  ...files,
  async discover(places) {
    const found = await files.discover(places);
    // An archived session lies as deep as a subagent does, and is none.
    for (const session of found.sessions) if (isArchived(session.locator)) session.parentId = undefined;
    return found;
  },
};

function resume({ id, locator, isMoved }: SessionToResume): WayToResume {
  if (isEarlyFile(locator)) return { obstacle: "Qwen Code cannot resume the sessions of its first versions." };
  if (isArchived(locator)) return { obstacle: "Qwen Code resumes an archived session only once it is unarchived." };
  if (isMoved) return { obstacle: "Qwen Code resumes a session only in the folder that it recorded." };
  return { command: ["qwen", "--resume", id] };
}
