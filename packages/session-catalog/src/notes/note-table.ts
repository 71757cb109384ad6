import { deflateSync, inflateSync } from "node:zlib";
import { type Database, IndexFault, orFault } from "../text-index/database.ts";
import type { IndexFile } from "../text-index/index-file.ts";

/** The index's notes by key. Where the index fails, it has none and keeps none. */
export class NoteTable<Stored> {
  #index: IndexFile | undefined;

  constructor(index: IndexFile) {
    this.#index = index.canStore ? index : undefined;
  }

  get(key: string): Stored | undefined {
    return this.#use((database) => {
      const packed = database.rows<[ArrayBuffer]>(
        "SELECT CAST(note AS BLOB) FROM notes WHERE locator = ?",
        key,
      )[0]?.[0];
      return packed && orFault(() => JSON.parse(inflateSync(packed).toString()));
    });
  }

  /** In one transaction. A note on a `session` that was removed from the index meanwhile is dropped. */
  set(notes: readonly { key: string; note: Stored; session?: string }[]): void {
    if (notes.length === 0) return;
    const sql = "REPLACE INTO notes SELECT ?1, ?2 WHERE ?3 IS NULL OR ?3 IN (SELECT locator FROM sessions)";
    this.#use((database) =>
      database.transaction("write", () => {
        for (const { key, note, session = null } of notes)
          database.run(sql, key, deflateSync(JSON.stringify(note)), session);
      }),
    );
  }

  #use<Result>(work: (database: Database) => Result): Result | undefined {
    try {
      return this.#index && work(this.#index.database());
    } catch (error) {
      if (!(error instanceof IndexFault)) throw error;
      // A locked index would make each of the next ones wait as well.
      this.#index = undefined;
      return undefined;
    }
  }
}
