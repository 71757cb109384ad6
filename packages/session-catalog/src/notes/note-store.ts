import { deflateSync, inflateSync } from "node:zlib";
import { areUnchanged } from "../files.ts";
import type { FoundFile } from "../sync/discover.ts";
import { type Database, IndexFault, orFault } from "../text-index/database.ts";
import type { IndexFile } from "../text-index/index-file.ts";
import type { Note, NoteTask } from "./note.ts";

/** The notes of one `version`. Where the index fails, each is worked out anew. */
export class NoteStore<Value> {
  #index: IndexFile | undefined;
  readonly #version: string;
  readonly #write: (task: NoteTask<Value>) => Promise<Note<Value>>;

  constructor(index: IndexFile, version: string, write: (task: NoteTask<Value>) => Promise<Note<Value>>) {
    this.#index = index.canStore ? index : undefined;
    this.#version = version;
    this.#write = write;
  }

  async noteOn(file: FoundFile): Promise<Note<Value>> {
    const stored = this.#use((database): Note<Value> | undefined => {
      const sql = "SELECT CAST(note AS BLOB) FROM notes WHERE locator = ?";
      const packed = database.rows<[ArrayBuffer]>(sql, file.locator)[0]?.[0];
      return packed && orFault(() => JSON.parse(inflateSync(packed).toString()));
    });
    const holds =
      stored?.version === this.#version && stored.readers === file.readers && areUnchanged(stored.dependencies);
    if (holds && file.stamp !== undefined && stored.stamp === file.stamp) return stored;
    const note = await this.#write({ file, version: this.#version, earlier: holds ? stored : undefined });
    // A session that was removed from the index meanwhile gets none.
    const sql = "REPLACE INTO notes SELECT locator, ? FROM sessions WHERE locator = ?";
    this.#use((database) => database.run(sql, deflateSync(JSON.stringify(note)), file.locator));
    return note;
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
