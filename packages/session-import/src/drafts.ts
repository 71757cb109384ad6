import {
  type Content,
  type ContentBlock,
  type Entry,
  handoffOf,
  type JsonObject,
  modelOf,
  type NewEntry,
} from "@baton/session-format";
import { textBlock } from "./bodies.ts";
import type { SourceRecord } from "./source-record.ts";
import type { Draft, Place } from "./transcript.ts";

const MODEL_IMAGE = /^image\/(png|jpeg|gif|webp)$/;
const BASE64_START = /^[A-Za-z\d+/=\r\n]+$/;

/** With `again`, the draft does not hold on to `body`. */
export function draftOf(place: Place, body: NewEntry, again?: () => NewEntry): Draft {
  const message = body.type === "message" ? body.message : undefined;
  return {
    type: body.type,
    place,
    body: again ?? (() => body),
    role: message?.role,
    model: modelOf(body as Entry),
    calls: answerableCalls(body),
    answers: message?.role === "toolResult" ? message.toolCallId : undefined,
    handedFrom: handoffOf(body as Entry)?.id,
    sent: withoutOddAttachments(body),
  };
}

/** The entries that one record gives. In a large file `make` runs again for each, so it must depend on little else. */
export function draftsFrom(
  source: SourceRecord,
  record: JsonObject,
  make: (record: JsonObject) => NewEntry[],
): Draft[] {
  // A record with many entries would be parsed once for each.
  const bodies = make(record);
  const keep = source.isParsed || bodies.length > 8;
  return bodies.map((body, at) => draftOf(source, body, keep ? undefined : remake(source, make, at)));
}

const remake =
  (source: SourceRecord, make: (record: JsonObject) => NewEntry[], at: number): Draft["body"] =>
  () =>
    make(source.read())[at] as NewEntry;

/** A failed reply is left out of requests, so its results would answer nothing. */
function answerableCalls(body: NewEntry): string[] | undefined {
  if (body.type !== "message" || body.message.role !== "assistant") return undefined;
  const { stopReason, content } = body.message;
  if (stopReason === "error" || stopReason === "aborted") return [];
  return content.filter((block) => block.type === "toolCall").map((call) => call.id);
}

/** Undefined if a provider takes the content as it is. */
function withoutOddAttachments(body: NewEntry): Content | undefined {
  const content = editableContent(body);
  if (!Array.isArray(content) || content.every(isSendable)) return undefined;
  return content.map((block) =>
    block.type === "image" && !isSendable(block) ? textBlock(`[Attachment not available: ${block.mimeType}]`) : block,
  );
}

function editableContent(body: NewEntry): Content | undefined {
  if (body.type !== "message") return body.type === "custom_message" ? body.content : undefined;
  const { message } = body;
  return message.role === "user" || message.role === "toolResult" || message.role === "custom"
    ? message.content
    : undefined;
}

function isSendable(block: ContentBlock): boolean {
  return block.type !== "image" || (MODEL_IMAGE.test(block.mimeType) && BASE64_START.test(block.data.slice(0, 64)));
}
