import { existsSync } from "node:fs";
import { statOf } from "@baton/session-store";
import type Sqlite from "libsql";
import { SessionCatalogError } from "../errors.ts";
import { areUnchanged } from "../files.ts";
import type { OpenBlocks } from "./block-packer.ts";
import { idRange, KINDS, passagesIn } from "./blocks.ts";
import { connect, IN_MEMORY, prepareSchema } from "./connection.ts";
import { type Database, orFault } from "./database.ts";
import type { Checkpoint, FileRecord, ReadResult, ReadTask } from "./records.ts";
import { idSource, wipeDeletedWords, wordsTableOf } from "./words.ts";
import { writeText } from "./writer.ts";

/** Compressed text that is worth a transaction, and little enough not to hold up a terminal or another process. */
const BATCH_BYTES = 2 << 20;
/** What a session counts for besides its text. */
const RECORD_BYTES = 512;
const DELETE_NOTE = "DELETE FROM notes WHERE locator = ?";
/** Starts the key of a note on a place's stored bytes, which a session has beside that on its conversation. */
export const BYTES_NOTE = "bytes of ";

/** The index's database. Several processes can use it at once. Without a `Driver` it stores nothing. */
export class IndexFile {
  readonly path: string;
  readonly #Driver: typeof Sqlite | undefined;
  #open: { database: Database; inode: number | undefined } | undefined;
  /** The stored records and memos, as of one `version` of the file. */
  #loaded: { version: number; records: Map<string, FileRecord>; memos: Map<string, unknown> } | undefined;
  readonly #unwritten: [ReadTask, ReadResult][] = [];
  #unwrittenBytes = 0;

  constructor(path: string, Driver: typeof Sqlite | undefined) {
    this.path = path;
    this.#Driver = Driver;
  }

  get canStore(): boolean {
    return this.#Driver !== undefined;
  }

  /** The same, for when the file cannot be used. */
  inMemory(): IndexFile {
    return new IndexFile(IN_MEMORY, this.#Driver);
  }

  /** Connects on first use, and again if the file was deleted or emptied meanwhile. */
  database(): Database {
    if (!this.#Driver) {
      const message =
        `The index needs SQLite, and libsql's binary for ${process.platform}-${process.arch} is missing. ` +
        "Install Baton again with its optional dependencies.";
      throw new SessionCatalogError("no-sqlite", message);
    }
    if (this.#open?.inode !== statOf(this.path)?.ino) this.close();
    this.#open ??= { database: connect(this.#Driver, this.path), inode: statOf(this.path)?.ino };
    if (prepareSchema(this.#open.database, this.path)) this.#loaded = undefined;
    return this.#open.database;
  }

  close(): void {
    this.#open?.database.close();
    this.#open = this.#loaded = undefined;
    this.#unwritten.length = this.#unwrittenBytes = 0;
  }

  /** By locator. */
  records(): Map<string, FileRecord> {
    return this.#load()?.records ?? new Map();
  }

  memoOf(source: string): unknown {
    const memos = this.#load()?.memos;
    if (memos && !memos.has(source))
      memos.set(source, this.database().json("SELECT memo FROM memos WHERE source = ?", source) ?? undefined);
    return memos?.get(source);
  }

  saveMemo(source: string, memo: unknown): void {
    if (!this.#Driver) return;
    this.database().run("REPLACE INTO memos VALUES (?, ?)", source, JSON.stringify(memo ?? null));
    this.#load()?.memos.set(source, memo);
  }

  /** What is remembered of an archive has its sessions' titles, and a note on an archive's bytes quotes their lines. */
  deleteMemosWith(id: string): void {
    if (!this.#load()) return;
    this.database().run("DELETE FROM memos WHERE instr(memo, ?)", JSON.stringify(id));
    const sql =
      "DELETE FROM notes WHERE instr(locator, ?1) = 1 AND locator NOT IN (SELECT ?1 || locator FROM sessions)";
    this.database().run(sql, BYTES_NOTE);
    this.#loaded = undefined;
  }

  /** How to bring a file's record up to date. Once its text is indexed, that is kept up to date too. */
  taskFor(asked: ReadTask, record: FileRecord | undefined): ReadTask {
    const { file, withText, evidence } = asked;
    const task = { ...asked, withText: withText || record?.text !== undefined };
    if (evidence === "always" && !record?.outline.evidence) return task;
    if (!record?.outline.summary || (task.withText && !isTextCurrent(record))) return task;
    return this.database().transaction("read", () => {
      // Another process may have read on since.
      const { id, outline, text } = this.records().get(file.locator) ?? {};
      const checkpoint = id && this.#checkpointOf(id);
      if (!checkpoint || checkpoint.readers !== file.readers || !outline || task.withText !== !!text) return task;
      const open = text ? this.#openBlocks(id, checkpoint.entries) : {};
      return { ...task, earlier: { outline, checkpoint, open, dependencies: text?.dependencies ?? {} } };
    });
  }

  /** It is written with the next batch. */
  add(task: ReadTask, result: ReadResult): void {
    this.#unwritten.push([task, result]);
    this.#unwrittenBytes += RECORD_BYTES;
    for (const { packed } of result.content?.blocks ?? []) this.#unwrittenBytes += packed.length;
    if (this.#unwrittenBytes >= BATCH_BYTES) this.flush();
  }

  flush(): void {
    this.#unwrittenBytes = 0;
    let newId: ReturnType<typeof idSource> | undefined;
    this.#change(this.#unwritten.splice(0), (database, records, [{ file, withText, earlier }, result]) => {
      const { outline, checkpoint, content, dependencies = {}, isTemporary } = result;
      const old = records.get(file.locator);
      const goesOnFrom = content?.whole === false ? earlier : undefined;
      // Another process has been here meanwhile, and this would not fit onto what it wrote.
      if (goesOnFrom && (!old?.text || this.#checkpointOf(old.id)?.bookmark !== goesOnFrom.checkpoint.bookmark)) return;
      if (old?.text && !withText) return;
      // A note may quote text that the file no longer holds.
      if (old && old.stamp !== file.stamp && !result.isAppended) {
        database.run(DELETE_NOTE, file.locator);
        // Not every reader can tell that a file has only grown. The owner of a note on its bytes checks that itself.
        const sql = `${DELETE_NOTE} AND ? <= (SELECT size FROM sessions WHERE id = ?)`;
        database.run(sql, BYTES_NOTE + file.locator, file.size, old.id);
      }
      newId ??= idSource(database);
      const id = old?.id ?? newId(file.size);
      const written = withText ? writeText(database, id, content, goesOnFrom) : undefined;
      const text = written && { dependencies, sizes: written.sizes };
      const record = { id, stamp: isTemporary ? undefined : file.stamp, outline, text };
      const columns = [[file.locator, record], checkpoint ?? null].map((value) => JSON.stringify(value));
      database.run("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?)", id, file.locator, file.size, ...columns);
      records.set(file.locator, record);
      return written?.losesText ? id : undefined;
    });
  }

  /** Leaves no byte of these files' text. */
  delete(locators: string[]): void {
    this.#change(locators, (database, records, locator) => {
      const record = records.get(locator);
      if (!record) return;
      if (record.text) writeText(database, record.id, undefined, undefined);
      database.run("DELETE FROM sessions WHERE id = ?", record.id);
      for (const key of [locator, BYTES_NOTE + locator]) database.run(DELETE_NOTE, key);
      records.delete(locator);
      return record.text && record.id;
    });
  }

  /** In one transaction. `apply` gives the id of a session that lost text. */
  #change<Item>(
    items: Item[],
    apply: (database: Database, records: Map<string, FileRecord>, item: Item) => number | undefined,
  ): void {
    if (items.length === 0 || !this.#Driver) return;
    const database = this.database();
    try {
      database.transaction("write", () => {
        const records = this.records();
        const losses = items.flatMap((item) => apply(database, records, item) ?? []);
        for (const table of new Set(losses.map(wordsTableOf))) wipeDeletedWords(database, table);
      });
    } catch (error) {
      this.#loaded = undefined;
      throw error;
    }
  }

  #load(): { records: Map<string, FileRecord>; memos: Map<string, unknown> } | undefined {
    // A history with no session gets no file.
    if (!this.#Driver || (!this.#open && !existsSync(this.path))) return undefined;
    const database = this.database();
    const version = database.json<number>("SELECT data_version FROM pragma_data_version");
    if (version !== this.#loaded?.version) {
      const rows = database.json<[string, FileRecord][]>("SELECT '[' || group_concat(record) || ']' FROM sessions");
      this.#loaded = { version, records: orFault(() => new Map(rows)), memos: new Map() };
    }
    return this.#loaded;
  }

  #checkpointOf(id: number): Checkpoint | null {
    return this.database().json("SELECT checkpoint FROM sessions WHERE id = ?", id);
  }

  /** Of each kind, the last block that holds something from before position `end`. */
  #openBlocks(session: number, end: number): OpenBlocks {
    const database = this.database();
    const open: OpenBlocks = {};
    const sql = "SELECT id FROM filters WHERE id BETWEEN ? AND ? AND first < ? ORDER BY id DESC LIMIT 1";
    for (const kind of KINDS) {
      const [lowest, highest] = idRange(session, kind);
      for (const [id] of database.rows<[number]>(sql, lowest, highest, end)) {
        open[kind] = {
          ordinal: id - lowest,
          passages: passagesIn(database, id).filter(({ position }) => position < end),
        };
      }
    }
    return open;
  }
}

/** Whether a record has text, and the other files that it came from are as they were. */
export const isTextCurrent = ({ text }: FileRecord): boolean => !!text && areUnchanged(text.dependencies);
