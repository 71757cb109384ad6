import { createHash } from "node:crypto";
import type { Backend } from "../backends/backend.ts";
import { unpack } from "../blob.ts";
import { isDamage, SessionArchiveError } from "../errors.ts";
import type { FileRecord, PieceRecord } from "../states/state-record.ts";
import { contentOf, type Piece, parsePiece } from "./piece.ts";

const CACHE_BYTES = 32 << 20;

/** Reads pieces, each checked by its hash, and keeps the latest in memory. */
export class PieceReader {
  readonly #backend: Backend;
  /** In order of last use. */
  readonly #cache = new Map<string, Piece>();
  #cachedBytes = 0;
  /** The files of a session follow each other in one piece. */
  #last: { name: string; content: Buffer } | undefined;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  async piece(name: string): Promise<Piece> {
    const piece =
      this.#cache.get(name) ??
      unpack(this.#backend.names, "pieces", name, (await this.#backend.get("pieces", [name]))[0], parsePiece);
    this.remember(name, piece);
    return piece;
  }

  async pieceIfIntact(name: string): Promise<Piece | undefined> {
    try {
      return await this.piece(name);
    } catch (error) {
      if (!isDamage(error)) throw error;
      return undefined;
    }
  }

  async content(name: string): Promise<Buffer> {
    if (this.#last?.name === name) return this.#last.content;
    const piece = await this.piece(name);
    const bases: Piece[] = [];
    for (const base of piece.bases) bases.push(await this.piece(base));
    const content = contentOf(piece, bases);
    this.#last = { name, content };
    return content;
  }

  /** Throws at the end if the whole does not have the file's hash. */
  async *file(file: FileRecord, pieces: readonly PieceRecord[]): AsyncGenerator<Buffer> {
    const hash = createHash("sha256");
    for (const [piece, offset, length] of file.parts) {
      const part = (await this.content((pieces[piece] as PieceRecord).name)).subarray(offset, offset + length);
      hash.update(part);
      yield part;
    }
    if (hash.digest("hex") !== file.sha256) {
      throw new SessionArchiveError("damaged", `${file.name} does not have the hash that it was stored with`);
    }
  }

  remember(name: string, piece: Piece): void {
    if (!this.#cache.delete(name)) this.#cachedBytes += weightOf(piece);
    this.#cache.set(name, piece);
    for (const [oldName, oldest] of this.#cache) {
      if (this.#cachedBytes <= CACHE_BYTES) break;
      this.#cache.delete(oldName);
      this.#cachedBytes -= weightOf(oldest);
    }
  }
}

function weightOf({ own, steps }: Piece): number {
  return 16_384 + own.length + steps.length * 100;
}
