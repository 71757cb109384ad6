import { lstatSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import type { Places } from "../places.ts";
import { appData } from "./app-data.ts";

/** Each editor's folder in `appData`, and that of its server for remote work in the home folder. */
const VS_CODE = {
  Code: ".vscode-server",
  "Code - Insiders": ".vscode-server-insiders",
  "Code - OSS": undefined,
  VSCodium: ".vscodium-server",
  "VSCodium - Insiders": ".vscodium-server-insiders",
};
const FORKS = { Cursor: ".cursor-server", Windsurf: ".windsurf-server", Kiro: ".kiro-server", Trae: ".trae-server" };
/** A Flatpak has a configuration folder of its own, under its id. */
const FLATPAKS = { Code: "com.visualstudio.code", VSCodium: "com.vscodium.codium" };

export interface EditorFolder {
  /** Tells the editors apart in the names of raw files, such as `Code` or `vscode-server`. */
  name: string;
  /** Its `User` folder, which has `globalStorage` and `workspaceStorage`. */
  path: string;
}

/**
 * The user's data in each build of VS Code that is installed, and with `withForks` in the editors that are built on it.
 * VS Code's own comes first, installed or not, so that there is always a place to name and to restore to.
 * `withAbsent` adds the others that are not installed, for a restore that comes before their first start.
 */
export function editorFolders(places: Places, { withForks = false, withAbsent = false } = {}): EditorFolder[] {
  const editors = Object.entries(withForks ? { ...VS_CODE, ...FORKS } : VS_CODE);
  const all = [
    ...editors.map(([name]) => ({ name, root: join(appData(places), name), inside: "User" })),
    ...editors.flatMap(([, server]) =>
      server ? { name: server.slice(1), root: join(places.home, server), inside: "data/User" } : [],
    ),
    ...Object.entries(FLATPAKS).map(([name, id]) => ({
      name: id,
      root: join(places.home, ".var", "app", id, "config", name),
      inside: "User",
    })),
    { name: "code-server", root: join(places.home, ".local", "share", "code-server"), inside: "User" },
  ];
  return all
    .filter(({ root }, at) => at === 0 || withAbsent || mayExist(root))
    .map(({ name, root, inside }) => ({ name, path: join(root, inside) }));
}

/** What cannot be looked at is kept, so that discovery names it. */
const mayExist = (path: string): boolean =>
  unlessFailing(() => lstatSync(path, { throwIfNoEntry: false }) !== undefined) ?? true;
