import { areUnchanged } from "../files.ts";
import type { FoundFile } from "../sync/discover.ts";
import type { IndexFile } from "../text-index/index-file.ts";
import type { Note, NoteTask } from "./note.ts";
import { NoteTable } from "./note-table.ts";

/** The notes of one `version`. Where the index fails, each is worked out anew. */
export class NoteStore<Value> {
  readonly #table: NoteTable<Note<Value>>;
  readonly #version: string;
  readonly #write: (task: NoteTask<Value>) => Promise<Note<Value>>;

  constructor(index: IndexFile, version: string, write: (task: NoteTask<Value>) => Promise<Note<Value>>) {
    this.#table = new NoteTable(index);
    this.#version = version;
    this.#write = write;
  }

  async noteOn(file: FoundFile): Promise<Note<Value>> {
    const stored = this.#table.get(file.locator);
    const holds =
      stored?.version === this.#version && stored.readers === file.readers && areUnchanged(stored.dependencies);
    if (holds && file.stamp !== undefined && stored.stamp === file.stamp) return stored;
    const note = await this.#write({ file, version: this.#version, earlier: holds ? stored : undefined });
    this.#table.set([{ key: file.locator, note, session: file.locator }]);
    return note;
  }
}
