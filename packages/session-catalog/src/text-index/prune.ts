import { truncateSync } from "node:fs";
import { unlessFailing } from "@baton/session-store";
import { SessionCatalogError } from "../errors.ts";
import { Indexer } from "./indexer.ts";
import { withIndex } from "./open-index.ts";

/** Takes deleted sessions out of the index. One that is locked keeps them until the next search. */
export async function pruneIndex(path: string, isGone: (locator: string) => boolean): Promise<void> {
  try {
    await withIndex(path, async (database) => new Indexer(database).removeWhere(isGone));
  } catch (error) {
    if (!(error instanceof SessionCatalogError)) throw error;
    // Without SQLite the index is of no use, and emptying it is the only way to get text out of it.
    unlessFailing(() => truncateSync(path));
  }
}
