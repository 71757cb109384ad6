import { basename, join } from "node:path";
import { appData } from "../files/app-data.ts";
import { filesUnder } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";
import type { SourceProblem } from "../problem.ts";

export const TRANSCRIPTS = "agent-transcripts";
export const DATABASE =
  /[/\\](?:Cursor[/\\]User[/\\](?:globalStorage|workspaceStorage[/\\][^/\\]+)[/\\]state\.vscdb|chats(?:[/\\][^/\\]+){2}[/\\]store\.db)$/;

export const editorFolder = (places: Places): string => join(appData(places), "Cursor", "User");

export const projectsFolder = (places: Places): string =>
  join(folderFromEnv(places, "CURSOR_DATA_DIR") ?? join(places.home, ".cursor"), "projects");

/** Every folder in which some version of the CLI keeps its chats. */
export function chatFolders(places: Places): string[] {
  const config = folderFromEnv(places, "XDG_CONFIG_HOME");
  const roots = [
    folderFromEnv(places, "CURSOR_CONFIG_DIR") ?? join(places.home, ".cursor"),
    folderFromEnv(places, "CURSOR_DATA_DIR"),
    config && join(config, "cursor"),
  ];
  return [...new Set(roots.flatMap((root) => (root ? join(root, "chats") : [])))];
}

export function databasesIn(places: Places, onProblem: (problem: SourceProblem) => void): string[] {
  const under = (folder: string, deepest: number): string[] =>
    filesUnder(folder, { enters: (_, depth) => depth <= deepest, onProblem });
  const editor = editorFolder(places);
  return [
    ...under(join(editor, "globalStorage"), 1),
    ...chatFolders(places).flatMap((folder) => under(folder, 3)),
    ...under(join(editor, "workspaceStorage"), 2),
  ].filter((path) => DATABASE.test(path));
}

/** What Cursor names a project's folder of transcripts. */
export const slugOf = (path: string): string => path.replace(/[^a-zA-Z0-9]+/g, "-").replace(/^-|-$/g, "");

export const chatAt = (transcript: string): string => basename(transcript).replace(/\.\w+(\.gz|\.zst)?$/g, "");
