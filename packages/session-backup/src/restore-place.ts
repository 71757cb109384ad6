import { dirname, join } from "node:path";
import type { AgentAdapter, Places, SessionFolder } from "@baton/session-import";

const BLOB_NAME = /^blobs\/([\da-f]{64})$/;

export interface RestorePlace {
  /** The folder that the file must stay inside, and its name in there. */
  folder: string;
  name: string;
  /** Whether the name starts with a folder, which for some agents is that of the session's project. */
  byProject: boolean;
}

/**
 * Where the agent looks for a file of this name. Undefined outside its folders of sessions: names come from an archive
 * that others may write to, and beside those folders lie settings and code that the agent runs.
 */
export function restorePlace(adapter: AgentAdapter, places: Places, name: string): RestorePlace | undefined {
  if (adapter.placeOf) {
    const place = adapter.placeOf(name, places);
    return place && { ...place, byProject: false };
  }
  const folders = [places, { ...places, sessionDir: undefined }].flatMap((one) => adapter.folders?.(one) ?? []);
  const [match] = folders.filter((folder) => name.startsWith(`${folder.name}/`)).sort(longestNameFirst);
  if (match) return { folder: match.path, name: name.slice(match.name.length + 1), byProject: match.depth > 1 };
  const [, blob] = BLOB_NAME.exec(name) ?? [];
  const sessions = folders.find((folder) => folder.name === "sessions");
  return blob && sessions ? { folder: join(dirname(sessions.path), "blobs"), name: blob, byProject: false } : undefined;
}

const longestNameFirst = (a: SessionFolder, b: SessionFolder): number => b.name.length - a.name.length;
