import { basename, join, resolve } from "node:path";
import { statOf } from "@baton/session-store";
import type { Row } from "../files/database-layout.ts";
import { filesUnder, type WalkOptions } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";

/** opencode, or a program that was made from it and keeps its sessions the same way. */
export interface Product {
  /** That of its folders, and of a release's database. */
  name: string;
  /** The environment variable that names another database. */
  variable: string;
  /** Builds other than releases have a database each, such as `opencode-dev.db`. */
  databaseName: RegExp;
  /** Set if a session of version 1's table can have version 2's messages in place of its own. */
  mixesVersions?: true;
}

export const OPENCODE: Product = {
  name: "opencode",
  variable: "OPENCODE_DB",
  databaseName: /^opencode(-[\w.-]+)?\.db$/,
};

/** The path in a locator is a database's, or that of the session's older file. */
export function rowAt(locator: string): Row | undefined {
  const [, path, id] = /^(.+)#(ses_[\w-]+)$/s.exec(locator) ?? [];
  return path && id && statOf(path)?.isFile() ? { path, id, locator } : undefined;
}

export const isOlderFile = (path: string): boolean => path.endsWith(".json");

export const dataFolder = (places: Places, { name }: Product): string =>
  join(folderFromEnv(places, "XDG_DATA_HOME") ?? join(places.home, ".local", "share"), name);

export const stateFolder = (places: Places, { name }: Product): string =>
  join(folderFromEnv(places, "XDG_STATE_HOME") ?? join(places.home, ".local", "state"), name);

/** The database that a release uses. */
export const mainDatabase = (places: Places, product: Product = OPENCODE): string =>
  resolve(dataFolder(places, product), folderFromEnv(places, product.variable) ?? `${product.name}.db`);

export function databasesIn(places: Places, product: Product, onProblem: WalkOptions["onProblem"]): string[] {
  if (folderFromEnv(places, product.variable)) return [mainDatabase(places, product)];
  const files = filesUnder(dataFolder(places, product), { enters: () => false, onProblem });
  return files.filter((path) => product.databaseName.test(basename(path)));
}
