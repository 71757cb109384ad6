import type { Entry, NewEntry, Session } from "@baton/session-format";

/** A session open for appending. Its id and file never change; a fork is another log. */
export interface SessionLog {
  /** Everything so far. Ask again after `verify`, `catchUp` and `reload`, which may replace it. */
  readonly session: Session;
  /** Where the session is or will be stored. Undefined for a log in memory. */
  readonly file: string | undefined;
  /** Whether the file exists. A new session's file is created by its first message. */
  readonly persisted: boolean;
  /** Set on a copy that its first append will write: where its entries were read from. */
  readonly copiedFrom: string | undefined;
  /** For output too long for the transcript. Whoever writes there creates the folder. */
  readonly artifactsDir: string | undefined;

  /** Adds an entry under the leaf: to the file first, then to memory. If it throws, nothing was added. */
  append(entry: NewEntry): Entry;
  /** Makes an entry the end of the active branch, or with null starts a new root. The move is itself stored. */
  moveTo(entryId: string | null): void;
  /** Forces what was appended onto the disk, so that it survives a power cut too. */
  flush(): void;
  /** Checks what opening skipped. Await it before reading messages from before the last compaction. */
  verify(): Promise<void>;
  /**
   * Takes in what another program added to the file, and says whether it did. If the file has lost entries the log
   * keeps its own, so that a fork can save them.
   */
  catchUp(): Promise<boolean>;
  /** Goes on from a later state of the same session. Its file is replaced now or, if `deferred`, by the next append. */
  advanceTo(session: Session, options: { deferred?: boolean }): void;
  /** Reads the file again, whatever has become of it. */
  reload(): Promise<void>;
  /** Flushes, and gives up the file and its lock. */
  close(): void;
}
