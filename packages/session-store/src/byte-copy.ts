import { type EntryNode, encodeLine, Session, type SessionHeader } from "@baton/session-format";
import type { FileBytes } from "./file-bytes.ts";

/** From `start` to its end, the file is exactly the lines of a session's first `count` entries. */
interface VerbatimPart {
  bytes: FileBytes;
  start: number;
  count: number;
}

const NEWLINE = Buffer.from("\n");

/** By the session as stored. A view that selects or changes entries is another object, and so has none. */
export const verbatimParts = new WeakMap<Session, VerbatimPart>();

/** A session under a new header, copied as bytes instead of entry by entry. */
export class ByteCopy {
  readonly #header: SessionHeader;
  readonly #headerLine: Uint8Array;
  readonly #source: Session;
  readonly #nodes: readonly EntryNode[];
  readonly #part: VerbatimPart;

  /** Undefined unless the source's file holds its entries exactly as they would be written. */
  static of(source: Session, header: SessionHeader): ByteCopy | undefined {
    const part = verbatimParts.get(source);
    return part && new ByteCopy(source, header, part);
  }

  private constructor(source: Session, header: SessionHeader, part: VerbatimPart) {
    this.#header = header;
    this.#headerLine = encodeLine(header);
    this.#source = source;
    this.#nodes = [...source.nodes];
    this.#part = part;
  }

  /** Each chunk is valid until the next is asked for. */
  async *chunks(): AsyncGenerator<Uint8Array> {
    const { bytes, start, count } = this.#part;
    yield Buffer.concat([this.#headerLine, NEWLINE]);
    yield* bytes.chunks(start);
    for (const node of this.#nodes.slice(count)) yield Buffer.concat([this.#source.line(node), NEWLINE]);
  }

  /** The session in the file that `chunks` went to. Where each entry lies is known without reading it again. */
  sessionIn(bytes: FileBytes): Session {
    const start = this.#headerLine.length + 1;
    const offsets = new Map<string, number>();
    let at = start;
    for (const { id, size } of this.#nodes) {
      offsets.set(id, at);
      at += size + 1;
    }
    const line = ({ id, size }: EntryNode): Uint8Array => bytes.read(offsets.get(id) as number, size);
    const session = new Session({ header: this.#header, nodes: this.#nodes, line });
    verbatimParts.set(session, { bytes, start, count: this.#nodes.length });
    return session;
  }
}
