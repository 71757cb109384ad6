import type { SessionKey } from "../names.ts";
import { PIECE_BYTES } from "../pieces/piece.ts";
import type { PieceWriter } from "../pieces/piece-writer.ts";
import type { FileRecord, PieceRecord, StateRecord } from "../states/state-record.ts";

/** Gathers one session's new bytes into pieces, so that its small files are compressed together. */
export class StateBuilder {
  readonly #key: SessionKey;
  readonly #writer: PieceWriter;
  /** Begins as the previous state's, so that the parts of its files stay true. */
  readonly #pieces: PieceRecord[];
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;

  constructor(key: SessionKey, writer: PieceWriter, previous: readonly PieceRecord[]) {
    this.#key = key;
    this.#writer = writer;
    this.#pieces = [...previous];
  }

  /** Stores the bytes, and extends `parts` to cover them. */
  async append(parts: FileRecord["parts"], bytes: Uint8Array): Promise<void> {
    for (let rest = bytes; rest.length; ) {
      const taken = rest.subarray(0, PIECE_BYTES - this.#pendingBytes);
      const last = parts.at(-1);
      if (last?.[0] === this.#pieces.length) last[2] += taken.length;
      else parts.push([this.#pieces.length, this.#pendingBytes, taken.length]);
      this.#pending.push(taken);
      this.#pendingBytes += taken.length;
      rest = rest.subarray(taken.length);
      if (this.#pendingBytes === PIECE_BYTES) await this.#writePiece();
    }
  }

  /** The files with the pieces that they use. Earlier pieces that those copy from stay too, so their hints do. */
  async finish(files: readonly FileRecord[]): Promise<Pick<StateRecord, "files" | "pieces">> {
    if (this.#pendingBytes) await this.#writePiece();
    const used = [...new Set(files.flatMap(({ parts }) => parts.map(([piece]) => piece)))];
    const bases = new Set(used.flatMap((piece) => this.#pieces[piece]?.bases));
    for (const [index, { name }] of this.#pieces.entries())
      if (bases.has(name) && !used.includes(index)) used.push(index);
    return {
      files: files.map((file) => ({
        ...file,
        parts: file.parts.map(([piece, offset, length]) => [used.indexOf(piece), offset, length]),
      })),
      pieces: used.map((piece) => this.#pieces[piece] as PieceRecord),
    };
  }

  async #writePiece(): Promise<void> {
    this.#pieces.push(await this.#writer.write(this.#key, Buffer.concat(this.#pending)));
    this.#pending = [];
    this.#pendingBytes = 0;
  }
}
