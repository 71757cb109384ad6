import { printable } from "@baton/session-format";

let readerGone = false;

/** A reader that has seen enough, as `head` has, is no error. Any other failure to write the results is. */
export function guardOutput(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (!readerGone && error.code !== "EPIPE") {
      process.stderr.write(`Error: Cannot write the output: ${error.message}\n`);
      process.exitCode ||= 1;
    }
    readerGone = true;
  });
  process.stderr.on("error", () => {});
}

/** Writes a document of any size, no faster than it is read. `clean` takes out what a terminal would obey. */
export async function writeDocument(
  pieces: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>,
  clean: ((text: string) => string) | undefined = process.stdout.isTTY ? printable : undefined,
): Promise<void> {
  const decoder = new TextDecoder();
  for await (const piece of pieces) {
    if (readerGone) return;
    const safe = clean ? clean(typeof piece === "string" ? piece : decoder.decode(piece, { stream: true })) : piece;
    if (!process.stdout.write(safe)) await flushed(process.stdout);
  }
}

export async function drainOutput(): Promise<void> {
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
}

function flushed(stream: NodeJS.WriteStream): Promise<void> {
  // An error event follows its write's callback, and has to be heard before the program decides how it ended.
  return new Promise((resolve) => stream.write("", () => setImmediate(resolve)));
}
