import { text } from "node:stream/consumers";
import { isJsonObject } from "@baton/session-format";
import type { StorageRules } from "@baton/session-import";
import { unlessFailing } from "@baton/session-store";

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** How one form of a file stands to another. One that is `behind` lacks the other's bytes `from` that offset on. */
export type Comparison = { relation: "same" | "grown" | "differs" } | { relation: "behind"; from: number };

const NEWLINE = 10;

/** Compares line by line, passing over the agent's bookkeeping, or for a database's document message by message. */
export async function compareWork(ours: Bytes, theirs: Bytes, rules: StorageRules = {}): Promise<Comparison> {
  const isBookkeeping = (line: Buffer): boolean => {
    const record: unknown =
      rules.isBookkeeping && line.at(-1) === NEWLINE && unlessFailing(() => JSON.parse(`${line}`));
    return isJsonObject(record) && !!rules.isBookkeeping?.(record);
  };
  const [ourLines, theirLines] = [unitsOf(ours, rules), unitsOf(theirs, rules)];
  const next = async (lines: AsyncGenerator<Buffer>): Promise<Buffer | undefined> => (await lines.next()).value;
  try {
    let [our, their] = [await next(ourLines), await next(theirLines)];
    let from = 0;
    let isExact = true;
    while (our && their) {
      if (our.equals(their)) {
        from += their.length;
        [our, their] = [await next(ourLines), await next(theirLines)];
        continue;
      }
      // Only a torn last line can be the start of another.
      if (startsWith(their, our)) return { relation: "behind", from: from + our.length };
      if (startsWith(our, their)) return { relation: "grown" };
      isExact = false;
      if (isBookkeeping(our)) our = await next(ourLines);
      else if (isBookkeeping(their)) [from, their] = [from + their.length, await next(theirLines)];
      else return { relation: "differs" };
    }
    // Or else two machines would trade their bookkeeping for ever.
    while (!isExact && their && isBookkeeping(their)) [from, their] = [from + their.length, await next(theirLines)];
    return their ? { relation: "behind", from } : { relation: our ? "grown" : "same" };
  } finally {
    await Promise.all([ourLines.return(undefined), theirLines.return(undefined)]);
  }
}

const startsWith = (line: Buffer, start: Buffer): boolean => line.subarray(0, start.length).equals(start);

async function* unitsOf(bytes: Bytes, { importer }: StorageRules): AsyncGenerator<Buffer> {
  const chunks = (async function* () {
    yield* bytes;
  })();
  if (!importer) return yield* linesOf(chunks);
  const document = await text(chunks);
  for (const unit of unlessFailing(() => importer.messagesIn(document)) ?? [document]) yield Buffer.from(`${unit}\n`);
}

/** Each with its line break. */
async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let parts: Uint8Array[] = [];
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...parts, chunk.subarray(start, end + 1)]);
      parts = [];
      start = end + 1;
    }
    if (start < chunk.length) parts.push(chunk.subarray(start));
  }
  if (parts.length > 0) yield Buffer.concat(parts);
}
