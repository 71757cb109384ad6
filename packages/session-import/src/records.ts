import {
  decodeLine,
  type JsonObject,
  type Line,
  LineSplitter,
  type Problem,
  SessionFormatError,
  salvageLine,
} from "@baton/session-format";
import { NO_TIME, timeOf } from "./loose-json.ts";
import type { Chunks, Reread } from "./reader-input.ts";
import { type Reparse, SourceRecord } from "./source-record.ts";
import { onOneLineIfSpread } from "./spread-json.ts";
import type { Findings, Position, ReaderOptions } from "./transcript.ts";

/** Parsing a shorter line costs less than finding out whether it can be skipped. */
const SKIM_FROM_BYTES = 1024;
const START: Position = { offset: 0, line: 1, ordinal: 0, time: NO_TIME };

export interface RecordHandler {
  /** Tells the agent's records from the objects nested in them, on a damaged line. */
  isTopLevel(record: JsonObject): boolean;
  /** For a line that is mostly bookkeeping: what the reader needs of it, without parsing it all. */
  skim?(line: Buffer): JsonObject | undefined;
  onRecord(record: JsonObject, source: SourceRecord, findings: Findings): void;
}

/** Hands over every readable record, and returns what it and the handler found wrong on the way. */
export async function readRecords(
  chunks: Chunks,
  { room, from }: Pick<ReaderOptions, "room" | "from">,
  handler: RecordHandler,
): Promise<Findings> {
  const findings: Findings = { problems: [], notes: [] };
  const start = from?.position ?? START;
  let { ordinal, time } = start;

  const { reread } = chunks;
  const parse = parser(handler.skim);
  const reparse = reread && reparser(parse, reread);

  function take(record: JsonObject, bytes: Uint8Array, offset: number, line: number): void {
    if (record.timestamp !== time) time = timeOf(record.timestamp) ?? time;
    const position = { offset: start.offset + offset, line, ordinal: ordinal++, time };
    room.bytes -= bytes.length;
    const store = room.bytes >= 0 ? record : (reparse ?? copyParser(parse, new Uint8Array(bytes)));
    handler.onRecord(record, new SourceRecord(position, bytes.length, store), findings);
  }

  const splitter = new LineSplitter((own) => {
    const line = start.line === 1 ? own : { ...own, number: own.number + start.line - 1 };
    const { bytes, offset, number } = line;
    const record = parse(bytes, number);
    if (record) return take(record, bytes, offset, number);
    for (const piece of salvage(line, handler, findings)) {
      if (piece.record) take(piece.record, bytes.subarray(piece.start, piece.end), offset + piece.start, number);
    }
  });
  for await (const chunk of onOneLineIfSpread(chunks)) splitter.push(chunk);
  splitter.end();
  if (ordinal > 0) return findings;
  if (findings.problems.length === 0) throw new SessionFormatError("empty", "The file is empty");
  throw new SessionFormatError(
    "not-a-session",
    "Not a session file: its JSON is cut short or damaged, and no record of it is whole",
  );
}

// These are made out here, so that what a record keeps of them does not hold on to the reader and all that it knows.

const parser =
  (skim: RecordHandler["skim"]): typeof decodeLine =>
  (bytes, line) => {
    const canSkim = bytes.length >= SKIM_FROM_BYTES && bytes[bytes.length - 1] === 0x7d;
    return (canSkim && skim?.(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) || decodeLine(bytes, line);
  };

const reparser =
  (parse: typeof decodeLine, reread: Reread): Reparse =>
  (offset, size) =>
    parse(reread(offset, size));

const copyParser =
  (parse: typeof decodeLine, copy: Uint8Array): Reparse =>
  () =>
    parse(copy);

function salvage(line: Line, { isTopLevel }: RecordHandler, findings: Findings): ReturnType<typeof salvageLine> {
  const pieces = salvageLine(line, isTopLevel);
  const whole = pieces.filter((piece) => piece.record).length;
  const report = (kind: Problem["kind"], message: string, list = findings.problems): number =>
    list.push({ kind, line: line.number, message });
  if (!line.ended && !pieces.at(-1)?.record) report("torn-line", "is incomplete: its write has not ended");
  else if (whole === 0) report("unreadable-line", "is unreadable");
  else if (whole < pieces.length) report("unreadable-line", "is partly unreadable; whole records are kept");
  // A lone carriage return between two records is an old Mac line end.
  else if (pieces.some(({ start }) => start > 0 && line.bytes[start - 1] !== 0x0d)) {
    report("fused-line", "holds more than one record; all are kept", findings.notes);
  }
  return pieces;
}

export const NO_METADATA: Problem = {
  kind: "damaged-header",
  line: 1,
  message: "the session's metadata is damaged or missing",
};

export const losesText = ({ kind }: Problem): boolean => kind === "unreadable-line";

/** Agents add kinds of bookkeeping with most releases. Only a record that may hold conversation is worth a warning. */
export function reportUnknown(findings: Findings, type: unknown, line: number, holdsConversation: boolean): void {
  const name = typeof type === "string" && /^[\w.-]{1,40}$/.test(type) ? ` (${type})` : "";
  const message = `is a record of an unknown type${name}; kept as data`;
  (holdsConversation ? findings.problems : findings.notes).push({ kind: "unknown-record", line, message });
}

/** Whether a record has the shape of a message, or wraps one. */
export function looksLikeMessage(record: JsonObject): boolean {
  return [record, record.message as JsonObject | undefined].some((part) => Boolean(part?.role && part.content));
}
