import {
  decodeLine,
  type JsonObject,
  type Line,
  LineSplitter,
  type Problem,
  SessionFormatError,
  salvageLine,
} from "@baton/session-format";
import type { Chunks } from "./reader-input.ts";

export interface RecordHandler {
  /** Tells the agent's records from the objects nested in them, on a damaged line. */
  isTopLevel(record: JsonObject): boolean;
  onRecord(record: JsonObject, line: number): void;
}

/** Hands over every readable record, and returns the damage met on the way. */
export async function readRecords(chunks: Chunks, { isTopLevel, onRecord }: RecordHandler): Promise<Problem[]> {
  const problems: Problem[] = [];
  let records = 0;
  const splitter = new LineSplitter((line) => {
    const whole = decodeLine(line.bytes, line.number);
    for (const record of whole ? [whole] : salvage(line, isTopLevel, problems)) {
      records++;
      onRecord(record, line.number);
    }
  });
  for await (const chunk of chunks) splitter.push(chunk);
  splitter.end();
  if (records > 0) return problems;
  if (problems.length === 0) throw new SessionFormatError("empty", "The file is empty");
  throw new SessionFormatError("not-a-session", "Not a session file: no line of it is a whole JSON record");
}

function salvage(line: Line, isTopLevel: RecordHandler["isTopLevel"], problems: Problem[]): JsonObject[] {
  const pieces = salvageLine(line, isTopLevel);
  const records = pieces.flatMap((piece) => (piece.record ? [piece.record] : []));
  const report = (kind: Problem["kind"], message: string): number =>
    problems.push({ kind, line: line.number, message });
  if (!line.ended && !pieces.at(-1)?.record) report("torn-line", "is torn: its write never ended");
  else if (records.length === 0) report("unreadable-line", "is unreadable");
  else if (records.length < pieces.length) report("unreadable-line", "is partly unreadable; whole records are kept");
  // A lone carriage return between two records is an old Mac line end, not damage.
  else if (pieces.some(({ start }) => start > 0 && line.bytes[start - 1] !== 0x0d)) {
    report("fused-line", "holds more than one record; all are kept");
  }
  return records;
}

export const losesText = ({ kind }: Problem): boolean => kind === "unreadable-line" || kind === "torn-line";

export function unknownRecord(type: unknown, line: number): Problem {
  const name = typeof type === "string" && /^[\w-]{1,40}$/.test(type) ? ` (${type})` : "";
  return { kind: "unknown-record", line, message: `is a record of an unknown type${name}; kept as data` };
}
