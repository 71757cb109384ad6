import { concatBytes, encodeLine } from "./json-line.ts";
import type { Session } from "./session.ts";

const NEWLINE = Uint8Array.of(0x0a);
const CHUNK_BYTES = 1 << 20;

/** The session as version 3 JSONL with every branch, in chunks of whole lines. */
export function* serializeSession(session: Session): Generator<Uint8Array> {
  let parts = [encodeLine(session.header), NEWLINE];
  let size = 0;
  for (const node of session.nodes) {
    if (size >= CHUNK_BYTES) {
      yield concatBytes(parts);
      parts = [];
      size = 0;
    }
    const line = session.line(node);
    parts.push(line, NEWLINE);
    size += line.length;
  }
  yield concatBytes(parts);
}
