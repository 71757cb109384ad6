import type { Backend, NamedBytes } from "./backends/backend.ts";
import { compress } from "./blob.ts";

const BATCH_BYTES = 8 << 20;
const BATCH_BLOBS = 256;

type Kind = "pieces" | "states";
type Batch = Record<Kind, Promise<NamedBytes>[]> & { bytes: number };

const emptyBatch = (): Batch => ({ pieces: [], states: [], bytes: 0 });

/**
 * Compresses and stores blobs in batches, while the caller prepares the next. Pieces go before states, and nothing
 * follows a failure, so a state never exists without its pieces.
 */
export class Outbox {
  /** After compression. */
  storedBytes = 0;
  readonly #backend: Backend;
  readonly #onStored: (pieceNames: string[]) => Promise<void>;
  #batch = emptyBatch();
  #sending: Promise<void> = Promise.resolve();

  constructor(backend: Backend, onStored: (pieceNames: string[]) => Promise<void> = async () => {}) {
    this.#backend = backend;
    this.#onStored = onStored;
  }

  async add(kind: Kind, name: string, content: Buffer): Promise<void> {
    const batch = this.#batch;
    batch[kind].push(compress(content).then((bytes) => ({ name, bytes })));
    batch.bytes += content.length;
    if (batch.bytes >= BATCH_BYTES || batch.pieces.length + batch.states.length >= BATCH_BLOBS)
      await this.#startBatch();
  }

  /** Returns once everything added is durable. */
  async flush(): Promise<void> {
    await this.#startBatch();
    await this.#sending;
  }

  async #startBatch(): Promise<void> {
    await this.#sending;
    this.#sending = this.#send(this.#batch);
    // A failure is thrown by the next call. Until then it must not count as unhandled.
    this.#sending.catch(() => {});
    this.#batch = emptyBatch();
  }

  async #send(batch: Batch): Promise<void> {
    for (const kind of ["pieces", "states"] as const) {
      const blobs = await Promise.all(batch[kind]);
      await this.#backend.put(kind, blobs);
      for (const { bytes } of blobs) this.storedBytes += bytes.length;
      if (kind === "pieces") await this.#onStored(blobs.map(({ name }) => name));
    }
  }
}
