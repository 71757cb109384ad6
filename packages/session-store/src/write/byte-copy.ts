import { type EntryNode, encodeLine, Session, type SessionHeader } from "@baton/session-format";
import type { FileBytes } from "../read/file-bytes.ts";
import type { StoredSession, VerbatimPart } from "../read/stored-session.ts";

const NEWLINE = Buffer.from("\n");

/** A session under a new header, copied as bytes instead of entry by entry. */
export class ByteCopy {
  readonly #header: SessionHeader;
  readonly #headerLine: Uint8Array;
  readonly #source: Session;
  readonly #nodes: readonly EntryNode[];
  readonly #part: VerbatimPart;

  /** Undefined unless the source's file holds its entries exactly as they would be written. */
  static of(source: StoredSession, header: SessionHeader): ByteCopy | undefined {
    return source.verbatim && new ByteCopy(source, header, source.verbatim);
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
  sessionIn(bytes: FileBytes): StoredSession {
    const start = this.#headerLine.length + 1;
    const offsets = new Map<string, number>();
    let at = start;
    for (const { id, size } of this.#nodes) {
      offsets.set(id, at);
      at += size + 1;
    }
    const line = ({ id, size }: EntryNode): Uint8Array => bytes.read(offsets.get(id) as number, size);
    const session: StoredSession = new Session({ header: this.#header, nodes: this.#nodes, line });
    session.verbatim = { bytes, start, count: this.#nodes.length };
    return session;
  }
}
