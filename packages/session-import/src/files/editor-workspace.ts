import { readFileSync, statSync } from "node:fs";
import { posix, win32 } from "node:path";
import type { JsonObject } from "@baton/session-format";
import { statOf } from "@baton/session-store";
import { parse } from "jsonc-parser";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import type { OpenOptions } from "../source.ts";
import { pathIn } from "./editor-uris.ts";
import { reportUnlessAbsent } from "./walk.ts";

/** `folder` is set for a window with one. `roots` are those of a `.code-workspace`, as they are today. */
export function workspaceFolders(file: string | undefined, options: OpenOptions): { folder?: string; roots: string[] } {
  const { folder, workspace, configuration } = file ? settingsIn(file, options) : {};
  return { folder: pathIn(folder), roots: rootsOf(workspace ?? configuration, options) };
}

function rootsOf(uri: unknown, { onPath }: OpenOptions): string[] {
  const file = pathIn(uri);
  if (!file) return [];
  const { dirname, resolve } = file.startsWith("/") ? posix : win32;
  const isHere = textOf(uri)?.startsWith("file:") && statOf(file)?.isFile();
  const roots = objectsOf(isHere && settingsIn(file, { onPath }).folders).flatMap(({ path, uri }) =>
    typeof path === "string" ? resolve(dirname(file), path) : (pathIn(uri) ?? []),
  );
  // A workspace that was never saved lies among the editor's own files.
  return roots.length === 0 && file.endsWith(".code-workspace") ? [dirname(file)] : roots;
}

function settingsIn(file: string, { onPath, onProblem }: OpenOptions): JsonObject {
  onPath?.(file);
  try {
    return statSync(file).isFile() ? objectOf(parse(readFileSync(file, "utf8"))) : {};
  } catch (error) {
    reportUnlessAbsent(file, error, onProblem);
    return {};
  }
}
