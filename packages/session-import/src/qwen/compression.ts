import type { JsonObject } from "@baton/session-format";
import { dataBody } from "../bodies.ts";
import { draftOf } from "../drafts.ts";
import { ACKNOWLEDGEMENT, partsOf, wordsOf } from "../gemini/parts.ts";
import { countOf, objectOf, objectsOf } from "../loose-json.ts";
import { SourceRecord } from "../source-record.ts";
import type { Draft, Step } from "../transcript.ts";

const TRAILER = /\s*Resume the prior task using the summary above\.[^\n]*$/;

/** The record has the whole new history: a summary, an answer to it, and the messages that stay. */
export function compressionDraft({ compressedHistory, info }: JsonObject, source: SourceRecord, above?: Step): Draft {
  const history = objectsOf(compressedHistory);
  const at = history.findIndex(({ role, parts }) => role === "model" && wordsOf(parts) === ACKNOWLEDGEMENT);
  // Without a summary, only old tool output was cleared.
  if (at < 1) return draftOf(source, dataBody("qwen.chat_compression", info));
  const summary = wordsOf(history[at - 1]?.parts).replace(TRAILER, "");
  const tokensBefore = countOf(objectOf(info).originalTokenCount);
  const draft = draftOf(source, { type: "compaction", summary, tokensBefore });
  return { ...draft, keptFrom: firstKept(history.slice(at), above) };
}

/** A reply is known by its first call, and a prompt by its words. */
function signOf({ role, parts }: JsonObject): unknown {
  if (role === "user") return wordsOf(parts) || undefined;
  return objectsOf(partsOf(parts).map((part) => part.functionCall))[0]?.id;
}

function firstKept(messages: JsonObject[], above: Step | undefined): Step | undefined {
  const wanted = messages.map(signOf).filter(Boolean);
  let first: Step | undefined;
  for (let step = above; step && wanted.length > 0; step = step.parent) {
    const place = step.drafts[0]?.place;
    const at = place instanceof SourceRecord ? wanted.lastIndexOf(signOf(objectOf(place.read().message))) : -1;
    if (at === -1) continue;
    wanted.length = at;
    first = step;
  }
  return first;
}
