import {
  decodeLine,
  type Entry,
  type EntryNode,
  FORMAT_VERSION,
  type JsonObject,
  LineSplitter,
  type Session,
  type SessionHeader,
  SessionScanner,
} from "@baton/session-format";
import { draftOf } from "../drafts.ts";
import { NO_TIME, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import type { Chunks, ImportOptions, Reread } from "../reader-input.ts";
import { looksLikeMessage, reportUnknown } from "../records.ts";
import type { Draft, Findings, Reader, Step } from "../transcript.ts";
import { isKnownType, nativeBody, skillPrompt } from "./entries.ts";

const NO_HEADER: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };
const PIECE_BYTES = 1 << 20;

/** oh-my-pi's files are Baton's own format behind a title line, so the native parser reads and repairs the tree. */
export const readOmp: Reader = async (chunks, { blob, room, parent }) => {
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

  for (const node of session.nodes) {
    const entry = session.entry(node);
    hasUnknown ||= !isKnownType(entry.type);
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
    const draft = draftOf(place, nativeBody(entry, blob), room.bytes < 0 ? bodyReader(session, node, blob) : undefined);
    const typed = skillPrompt(entry);
    const before = typed ? [draftOf({ ...place, key: `${entry.id}/typed`, size: 0 }, typed)] : [];
    steps.set(entry.id, { parent: undefined, drafts: [...before, Object.assign(draft, { id: entry.id })] });
  }
  for (const node of session.nodes) (steps.get(node.id) as Step).parent = steps.get(node.parentId);
  if (hasUnknown) findUnknown(reread, size, findings);

  return {
    steps: parentsFirst(steps.values()),
    leaf: steps.get(session.leafId),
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
};

const bodyReader =
  (session: Session, node: EntryNode, blob: ImportOptions["blob"]): Draft["body"] =>
  () =>
    nativeBody(session.entry(node), blob);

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
function findUnknown(reread: Reread, size: number, findings: Findings): void {
  const splitter = new LineSplitter((line) => {
    const record = decodeLine(line.bytes);
    if (typeof record?.type !== "string" || record.type === "title" || isKnownType(record.type)) return;
    reportUnknown(findings, record.type, line.number, looksLikeMessage(record));
  });
  for (let at = 0; at < size; at += PIECE_BYTES) splitter.push(reread(at, Math.min(PIECE_BYTES, size - at)));
  splitter.end();
}
