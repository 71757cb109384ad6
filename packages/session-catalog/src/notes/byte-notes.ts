import { BYTES_NOTE, type IndexFile } from "../text-index/index-file.ts";
import { NoteTable } from "./note-table.ts";

const BATCH = 200;

/** Notes on the bytes that a session, a prompt history or an archive stores. The caller tells whether one still holds. */
export class ByteNotes<Value> {
  readonly #table: NoteTable<{ version: string; value: Value }>;
  readonly #version: string;
  readonly #unwritten: { key: string; note: { version: string; value: Value }; session?: string }[] = [];

  constructor(index: IndexFile, version: string) {
    this.#table = new NoteTable(index);
    this.#version = version;
  }

  get(place: string): Value | undefined {
    const note = this.#table.get(BYTES_NOTE + place);
    return note?.version === this.#version ? note.value : undefined;
  }

  /** It is written with the next batch. */
  set(place: string, value: Value, { isSession = false } = {}): void {
    const note = { version: this.#version, value };
    if (this.#unwritten.push({ key: BYTES_NOTE + place, note, session: isSession ? place : undefined }) >= BATCH)
      this.flush();
  }

  flush(): void {
    this.#table.set(this.#unwritten.splice(0));
  }
}
