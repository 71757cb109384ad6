import { type JsonObject, SessionFormatError } from "@baton/session-format";
import type { Place, Position } from "./transcript.ts";

export type Reparse = (offset: number, size: number) => JsonObject | undefined;

/** A record of a transcript that can be had again: from memory in a small file, and from disk in a large one. */
export class SourceRecord implements Place, Position {
  readonly offset: number;
  readonly line: number;
  readonly ordinal: number;
  time: string;
  readonly size: number;
  /** The record's own id, where the agent gives it one. */
  id: string | undefined;
  readonly #store: JsonObject | Reparse;

  constructor(position: Position, size: number, store: JsonObject | Reparse) {
    this.offset = position.offset;
    this.line = position.line;
    this.ordinal = position.ordinal;
    this.time = position.time;
    this.size = size;
    this.#store = store;
  }

  get key(): string {
    return this.id ?? `#${this.ordinal}`;
  }

  get position(): Position {
    return { offset: this.offset, line: this.line, ordinal: this.ordinal, time: this.time };
  }

  get isParsed(): boolean {
    return typeof this.#store !== "function";
  }

  read(): JsonObject {
    const record = typeof this.#store === "function" ? this.#store(this.offset, this.size) : this.#store;
    if (!record) throw new SessionFormatError("unreadable-entry", "The transcript changed while it was open");
    return record;
  }
}
