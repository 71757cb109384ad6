import {
  decodeLine,
  type Entry,
  FORMAT_VERSION,
  type JsonObject,
  LineSplitter,
  type Problem,
  parseSession,
  type SessionHeader,
} from "@baton/session-format";
import { NO_TIME, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import type { Chunks } from "../reader-input.ts";
import { unknownRecord } from "../records.ts";
import type { Reader, Step } from "../transcript.ts";
import { isKnownType, nativeBody } from "./entries.ts";

const NO_HEADER: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };

/** oh-my-pi's files are Baton's own format behind a title line, so the native parser reads and repairs the tree. */
export const readOmp: Reader = async (chunks, { blob }) => {
  const bytes = await collect(chunks);
  const slot = takeTitleSlot(bytes);
  const session = parseSession(bytes, { fallbackHeader: NO_HEADER });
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
  let hasUnknown = false;
  let renamed: string | undefined;

  for (const entry of session.entries()) {
    hasUnknown ||= !isKnownType(entry.type);
    const fields = entry as JsonObject;
    if (fields.type === "title_change") renamed = textOf(fields.title);
    noteSpawns(entry, spawned);
    const draft = { body: nativeBody(entry, blob), id: entry.id, timestamp: timeOf(entry.timestamp) ?? NO_TIME };
    steps.set(entry.id, { parent: undefined, drafts: [draft] });
  }
  for (const node of session.nodes) (steps.get(node.id) as Step).parent = steps.get(node.parentId);

  return {
    steps: parentsFirst(steps.values()),
    leaf: steps.get(session.leafId),
    id: id || undefined,
    timestamp: timeOf(timestamp) ?? steps.values().next().value?.drafts[0]?.timestamp ?? NO_TIME,
    cwd,
    title: textOf(slot?.title) ?? renamed ?? title,
    parentSession,
    otherHeaderFields,
    spawned,
    problems: [...session.problems, ...(hasUnknown ? unknownProblems(bytes) : [])],
  };
};

async function collect(chunks: Chunks): Promise<Uint8Array> {
  let bytes = new Uint8Array(1 << 16);
  let size = 0;
  for await (const chunk of chunks) {
    if (size + chunk.length > bytes.length) {
      const grown = new Uint8Array(Math.max(bytes.length * 1.5, size + chunk.length));
      grown.set(bytes);
      bytes = grown;
    }
    bytes.set(chunk, size);
    size += chunk.length;
  }
  return bytes.subarray(0, size);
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

function noteSpawns(entry: Entry, spawned: Map<string, string | undefined>): void {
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
function unknownProblems(bytes: Uint8Array): Problem[] {
  const problems: Problem[] = [];
  const splitter = new LineSplitter((line) => {
    const type = decodeLine(line.bytes)?.type;
    if (typeof type === "string" && !isKnownType(type)) problems.push(unknownRecord(type, line.number));
  });
  splitter.push(bytes);
  splitter.end();
  return problems;
}
