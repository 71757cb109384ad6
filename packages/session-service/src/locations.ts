import { join, resolve } from "node:path";

/** The folders that an operation starts from. */
export interface Locations {
  readonly home: string;
  readonly cwd: string;
  /** `<agentDir>/baton`: settings, extensions, the share list, the index and the archive. */
  readonly ownDir: string;
}

/** A path as a user typed it, made absolute. */
export function userPath({ home, cwd }: Pick<Locations, "home" | "cwd">, typed: string): string {
  return /^~($|[/\\])/.test(typed) ? join(home, typed.slice(2)) : resolve(cwd, typed);
}

/** The page of the last share that was a dry run. */
export const previewPath = ({ ownDir }: Locations): string => join(ownDir, "share-preview.html");
