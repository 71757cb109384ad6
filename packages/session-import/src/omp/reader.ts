import {
  decodeLine,
  type Entry,
  type EntryNode,
  FORMAT_VERSION,
  type JsonObject,
  LineSplitter,
  type NewEntry,
  type Session,
  type SessionHeader,
  SessionScanner,
} from "@baton/session-format";
import { draftOf } from "../drafts.ts";
import { NO_TIME, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import type { Chunks, ImportOptions, Reread } from "../reader-input.ts";
import { looksLikeMessage, reportUnknown } from "../records.ts";
import type { Draft, Findings, Reader, ReaderOptions, Step, Transcript } from "../transcript.ts";
import { isKnownType, nativeBody, skillPrompt } from "./entries.ts";

const NO_HEADER: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };
const PIECE_BYTES = 1 << 20;

/** What an agent that is built on pi has made of its format. */
export interface Dialect {
  isKnownType(type: string): boolean;
  /** The last of them keeps the entry's id. */
  bodiesOf(entry: Entry, blob: ImportOptions["blob"]): NewEntry[];
  /** Set if the active branch need not end with the last entry: where it ends once this one is written. */
  leafAfter?(entry: Entry, leafId: string | null): string | null;
}

const OMP: Dialect = {
  isKnownType,
  bodiesOf: (entry, blob) => [skillPrompt(entry) ?? [], nativeBody(entry, blob)].flat(),
};

export const readOmp: Reader = (chunks, options) => readPiFormat(chunks, options, OMP);

/** These files are Baton's own format, perhaps behind a title line, so the native parser reads and repairs the tree. */
export async function readPiFormat(
  chunks: Chunks,
  { blob, room, parent }: ReaderOptions,
  dialect: Dialect,
): Promise<Transcript> {
  const { session, slot, reread, size } = await scan(chunks);
  const {
    type: _type,
    version: _version,
    id,
    timestamp,
    cwd,
    title,
    parentSession,
    ...otherHeaderFields
  } = session.header;
  const steps = new Map<string | null, Step>();
  const spawned = new Map<string, string | undefined>();
  const isFused = ({ kind }: { kind: string }): boolean => kind === "fused-line";
  const findings = {
    problems: session.problems.filter((one) => !isFused(one)),
    notes: session.problems.filter(isFused),
  };
  let hasUnknown = false;
  let renamed: string | undefined;
  let leafId: string | null = null;

  for (const node of session.nodes) {
    const entry = session.entry(node);
    hasUnknown ||= !dialect.isKnownType(entry.type);
    leafId = dialect.leafAfter ? dialect.leafAfter(entry, leafId) : entry.id;
    const fields = entry as JsonObject;
    // A side job starts as a copy of its parent.
    if (parentSession && parent?.holds?.(fields)) {
      steps.set(entry.id, { parent: undefined, drafts: [] });
      continue;
    }
    if (fields.type === "title_change") renamed = textOf(fields.title);
    noteSpawns(entry, spawned);
    room.bytes -= node.size;
    const place = { key: entry.id, time: timeOf(entry.timestamp) ?? NO_TIME, size: node.size };
    const again = room.bytes < 0 ? bodyReader(session, node, dialect, blob) : undefined;
    const drafts = dialect
      .bodiesOf(entry, blob)
      .map((body, at, all) =>
        at < all.length - 1
          ? draftOf({ ...place, key: `${entry.id}/typed`, size: 0 }, body)
          : Object.assign(draftOf(place, body, again), { id: entry.id }),
      );
    steps.set(entry.id, { parent: undefined, drafts });
  }
  for (const node of session.nodes) (steps.get(node.id) as Step).parent = steps.get(node.parentId);
  if (hasUnknown) findUnknown(reread, size, dialect, findings);

  return {
    steps: parentsFirst(steps.values()),
    leaf: steps.get(leafId === null || steps.has(leafId) ? leafId : session.leafId),
    id: id || undefined,
    timestamp: timeOf(timestamp) ?? steps.values().next().value?.drafts[0]?.place.time ?? NO_TIME,
    cwd,
    title: textOf(slot?.title) ?? renamed ?? title,
    parentSession,
    otherHeaderFields,
    spawned,
    holds: ({ id, timestamp }) =>
      steps.get(id as string)?.drafts.some(({ place }) => place.time === timeOf(timestamp)) ?? false,
    ...findings,
  };
}

const bodyReader =
  (session: Session, node: EntryNode, dialect: Dialect, blob: ImportOptions["blob"]): Draft["body"] =>
  () =>
    dialect.bodiesOf(session.entry(node), blob).at(-1) as NewEntry;

async function scan(chunks: Chunks): Promise<{ session: Session; slot?: JsonObject; reread: Reread; size: number }> {
  const scanner = new SessionScanner({ fallbackHeader: NO_HEADER });
  let slot: JsonObject | undefined;
  let size = 0;
  const whole = chunks.reread ? undefined : await collect(chunks);
  for await (const chunk of whole ? [whole] : chunks) {
    const own = size === 0 && !whole ? new Uint8Array(chunk) : chunk;
    if (size === 0) slot = takeTitleSlot(own);
    size += own.length;
    scanner.push(own);
  }
  const reread = chunks.reread ?? ((offset, length) => whole?.subarray(offset, offset + length) as Uint8Array);
  return { session: scanner.finish(reread).session, slot, reread, size };
}

async function collect(chunks: Chunks): Promise<Uint8Array> {
  const copies: Uint8Array[] = [];
  for await (const chunk of chunks) copies.push(new Uint8Array(chunk));
  return Buffer.concat(copies);
}

/** Blanks the title line, which keeps the line numbers right. A damaged one is reported like any other line. */
function takeTitleSlot(bytes: Uint8Array): JsonObject | undefined {
  const start = bytes.indexOf(0x7b);
  const lineEnd = bytes.findIndex((byte, at) => at > start && (byte === 0x0a || byte === 0x0d));
  const slot = bytes.subarray(start, lineEnd === -1 ? bytes.length : lineEnd);
  const record = decodeLine(slot);
  if (record?.type !== "title") return undefined;
  slot.fill(0x20);
  return record;
}

/** Notes the subagents that a result of `task` names, each with its call. */
export function noteSpawns(entry: Entry, spawned: Map<string, string | undefined>): void {
  if (entry.type !== "message" || entry.message.role !== "toolResult" || entry.message.toolName !== "task") return;
  for (const { id } of objectsOf(objectOf(entry.message.details).results)) {
    if (typeof id === "string") spawned.set(id, entry.message.toolCallId);
  }
}

function parentsFirst(steps: Iterable<Step>): Step[] {
  const placed = new Set<Step>();
  for (const start of steps) {
    const unplaced: Step[] = [];
    for (let step: Step | undefined = start; step && !placed.has(step); step = step.parent) unplaced.push(step);
    for (const step of unplaced.reverse()) placed.add(step);
  }
  return [...placed];
}

/** A session does not know its entries' lines, so the rare file with unknown types is read once more. */
function findUnknown(reread: Reread, size: number, dialect: Dialect, findings: Findings): void {
  const splitter = new LineSplitter((line) => {
    const record = decodeLine(line.bytes);
    if (typeof record?.type !== "string" || record.type === "title" || dialect.isKnownType(record.type)) return;
    reportUnknown(findings, record.type, line.number, looksLikeMessage(record));
  });
  for (let at = 0; at < size; at += PIECE_BYTES) splitter.push(reread(at, Math.min(PIECE_BYTES, size - at)));
  splitter.end();
}
