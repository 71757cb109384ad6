import type { SessionKey } from "../names.ts";
import type { SessionSummary } from "../states/session-state.ts";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface SourceFile {
  /** A relative path with `/`. A `.jsonl` file is stored up to its last whole line while it is being written. */
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly modified: number;
  /** Changes whenever the bytes may have, as size and times do. While it stays the same, the file is not read. */
  readonly stamp: string;
  /** Nobody is writing it, so a torn last line is stored too. Assumed once it has lain for ten minutes. */
  readonly finished?: boolean;
  /** From the start, each time it is called. A chunk must not be changed once it is given. */
  read(): Bytes;
}

export interface SourceSession extends SessionKey {
  /** The transcript first. */
  readonly files: readonly SourceFile[];
  /** More files, which only reading the others can name. As `summarize`, called only if something changed. */
  linkedFiles?(): Promise<readonly SourceFile[]>;
  summarize?(): SessionSummary | Promise<SessionSummary>;
}
