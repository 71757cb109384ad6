import type { FinishedCall } from "./change-reader.ts";

/** How oh-my-pi's edits name each file, for a result that has no diff. */
const FILE_HEADING = /^\[(.{1,400})#[\dA-Fa-f]{4}\]/gm;

/** The files that a call changed, without what a shell would have expanded, such as `src/*.ts` or `$file`. */
export function namedPaths({ call, action, result, changes }: FinishedCall<unknown>): string[] {
  const { input } = call.arguments;
  if (changes.length === 0 && call.name === "edit" && typeof input === "string" && !result.isError) {
    return Array.from(input.matchAll(FILE_HEADING), ([, path = ""]) => path);
  }
  return changes.map(({ path }) => path).filter((path) => path && !(action.kind === "shell" && /[$*]/.test(path)));
}
