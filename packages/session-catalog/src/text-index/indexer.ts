import { statOf } from "@baton/session-store";
import { stampOf } from "../files.ts";
import type { StoredSession } from "../stores.ts";
import type { ReadResult } from "../summarize.ts";
import type { Reading } from "../summary-cache.ts";
import type { WorkerPool } from "../work/worker-pool.ts";
import type { OpenBlocks } from "./block-packer.ts";
import { idRange, KINDS, passagesIn } from "./blocks.ts";
import { type Database, orFault } from "./database.ts";
import type { Basis, IndexResult, IndexTask } from "./read-for-index.ts";
import { type StoredState, storedStates } from "./stored-states.ts";
import { purge, removeSession, writeSession } from "./writer.ts";

/** Compressed text that is worth a transaction, and little enough not to hold up a terminal or another process. */
const BATCH_BYTES = 1 << 20;

/** Brings the index up to date with the sessions that a scan hands it. */
export class Indexer {
  readonly #database: Database;
  readonly #states: ReadonlyMap<string, StoredState>;
  readonly #unwritten: [IndexTask, IndexResult][] = [];
  #unwrittenBytes = 0;

  constructor(database: Database) {
    this.#database = database;
    this.#states = storedStates(database);
  }

  removeWhere(isGone: (locator: string) => boolean): void {
    const gone = [...this.#states.keys()].filter(isGone);
    if (gone.length === 0) return;
    this.#database.transaction("write", () => {
      for (const locator of gone) removeSession(this.#database, locator);
      purge(this.#database);
    });
  }

  isCurrent({ locator, stamp }: StoredSession): boolean {
    const state = this.#states.get(locator);
    return state !== undefined && state.stamp === stamp && isUnchanged(state.basis);
  }

  async update(file: StoredSession, pool: WorkerPool): Promise<ReadResult> {
    // Asked again, since another process may be indexing too.
    const sql = "SELECT json_array(id, stamp, json(basis), json(reading)) FROM sessions WHERE locator = ?";
    const [id, stamp, basis, reading] =
      this.#database.json<[number, string | null, Basis, Reading] | null>(sql, file.locator) ?? [];
    const task: IndexTask = { file };
    if (id && reading && basis && isUnchanged(basis)) {
      if (stamp === file.stamp) return { reading, cacheable: true };
      if (reading.resume) task.prior = { reading, basis, open: this.#openBlocks(id, reading.resume.entries) };
    }
    // Indexing is several times the work of summarizing, and the tail of a grown session hardly any.
    const result = await pool.run({ kind: "index", ...task }, task.prior ? 0 : file.size * 4);
    this.#unwritten.push([task, result]);
    for (const { packed } of result.content?.blocks ?? []) this.#unwrittenBytes += packed.length;
    if (this.#unwrittenBytes >= BATCH_BYTES) this.flush();
    return result;
  }

  flush(): void {
    const batch = this.#unwritten.splice(0);
    this.#unwrittenBytes = 0;
    if (batch.length === 0) return;
    this.#database.transaction("write", () => {
      const losses = batch.map(([task, result]) => writeSession(this.#database, task, result));
      if (losses.includes(true)) purge(this.#database);
    });
  }

  /** Of each kind, the last block that holds something from before position `end`. */
  #openBlocks(session: number, end: number): OpenBlocks {
    const open: OpenBlocks = {};
    const sql = "SELECT id FROM filters WHERE id BETWEEN ? AND ? AND first < ? ORDER BY id DESC LIMIT 1";
    this.#database.transaction("read", () => {
      for (const kind of KINDS) {
        const [lowest, highest] = idRange(session, kind);
        for (const [id] of this.#database.rows<[number]>(sql, lowest, highest, end)) {
          const passages = passagesIn(this.#database, id).filter(([position]) => position < end);
          open[kind] = { ordinal: id - lowest, passages };
        }
      }
    });
    return open;
  }
}

const isUnchanged = (basis: Basis): boolean =>
  orFault(() => Object.entries(basis).every(([path, stamp]) => stampOf(statOf(path)) === stamp));
