import { AGENT_NOTES } from "../agent-words.ts";
import { textArgument } from "../tools/tool-meaning.ts";
import type { FinishedCall } from "./change-reader.ts";
import type { FileChange } from "./file-change.ts";

/** Absolute, under the home folder, on a drive, or a URL. */
const NOT_RELATIVE = /^([/\\~]|[A-Za-z][\w+.-]*:[/\\])/;

/**
 * A call's changes, with paths that are absolute or start from the session's folder. Left out is what a shell would have
 * expanded, such as `src/*.ts` or `$file`.
 */
export function namedChanges({ call, action, changes }: FinishedCall<unknown>): FileChange[] {
  const folder = textArgument(call, "folder") ?? "";
  return changes
    .filter(({ path }) => path && !(action.kind === "shell" && /[$*]/.test(path)))
    .map(({ path, movedFrom, kind, hunks }) => ({
      path: pathFrom(folder, path),
      movedFrom: movedFrom && pathFrom(folder, movedFrom),
      kind,
      hunks,
    }));
}

/** The paths of `namedChanges`. A file that moved has two. */
export const namedPaths = (finished: FinishedCall<unknown>): string[] =>
  namedChanges(finished).flatMap(({ path, movedFrom }) => (movedFrom ? [movedFrom, path] : path));

/** Where `path` leads from `folder`, without `.` and `..`. It stays as it is in a Windows folder. */
export function pathFrom(folder: string, path: string): string {
  if (!folder || folder.includes("\\") || NOT_RELATIVE.test(path)) return path;
  const parts: string[] = [];
  for (const part of `${folder}/${path}`.split("/")) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (folder.startsWith("/") ? "/" : "") + parts.join("/");
}

/** Whether `path` is `folder` or lies under it. Both are written with `/`. */
export const isWithin = (folder: string, path: string): boolean => path === folder || path.startsWith(`${folder}/`);

/** `path` without the session's folder, if it is under that. */
export function relativePath(path: string, cwd: string): string {
  const inside = cwd !== "" && path.startsWith(cwd) && /^[\\/]./.test(path.slice(cwd.length));
  return inside ? path.slice(cwd.length + 1) : path.replace(/^\.\//, "");
}

/** Whether it is a file that an agent writes for itself, outside the session's folder. That is no part of the work. */
export const isAgentNote = (path: string, cwd: string): boolean =>
  (AGENT_NOTES.anywhere.test(path) && !AGENT_NOTES.anywhere.test(`${cwd}/`)) ||
  (AGENT_NOTES.outsideProject.test(path) && NOT_RELATIVE.test(relativePath(path, cwd)));
