import { type DumpOptions, renderDump } from "@baton/session-export-text";
import { type LiveSession, withLiveOrStored } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";

const BATCH_CHARACTERS = 32_000;

/** Hands `write` what a model would be given, as plain text. False, with nothing written, if there are no messages. */
export function dumpSession(
  service: Service,
  source: Ref | (LiveSession & DumpOptions),
  write: (pieces: Iterable<string>) => Promise<void>,
): Promise<boolean> {
  return withLiveOrStored(service, source, async (opened) => {
    const pieces = renderDump(opened.session, opened);
    const first = pieces.next();
    if (first.done) return false;
    await write(inBatches(first.value, pieces));
    return true;
  });
}

/** A write for each message would cost a long session as much as reading it. */
function* inBatches(first: string, rest: Iterable<string>): Generator<string> {
  let batch = first;
  for (const piece of rest) {
    batch += piece;
    if (batch.length < BATCH_CHARACTERS) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}
