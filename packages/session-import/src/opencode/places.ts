import { basename, join, resolve } from "node:path";
import { statOf } from "@baton/session-store";
import { folderFromEnv } from "../files/session-files.ts";
import { filesUnder, type WalkOptions } from "../files/walk.ts";
import type { Places } from "../places.ts";

/** Builds other than releases have a database each, such as `opencode-dev.db`. */
const DATABASE_NAME = /^opencode(-[\w.-]+)?\.db$/;

/** A stored session has the locator `<path>#<id>`. The path is a database's, or that of the session's older file. */
export interface Row {
  path: string;
  id: string;
  locator: string;
}

export function rowAt(locator: string): Row | undefined {
  const [, path, id] = /^(.+)#(ses_[\w-]+)$/s.exec(locator) ?? [];
  return path && id && statOf(path)?.isFile() ? { path, id, locator } : undefined;
}

export const isOlderFile = (path: string): boolean => path.endsWith(".json");

export const dataFolder = (places: Places): string =>
  join(folderFromEnv(places, "XDG_DATA_HOME") ?? join(places.home, ".local", "share"), "opencode");

/** The database that a release of opencode uses. */
export const mainDatabase = (places: Places): string =>
  resolve(dataFolder(places), folderFromEnv(places, "OPENCODE_DB") ?? "opencode.db");

export function databasesIn(places: Places, onProblem: WalkOptions["onProblem"]): string[] {
  if (folderFromEnv(places, "OPENCODE_DB")) return [mainDatabase(places)];
  const files = filesUnder(dataFolder(places), { enters: () => false, onProblem });
  return files.filter((path) => DATABASE_NAME.test(basename(path)));
}
