import type { JsonObject } from "@baton/session-format";
import { objectOf, objectsOf } from "../loose-json.ts";

/** A message as version 1 exports it. The earliest releases kept its parts inside it, and the rest under `metadata`. */
export function withPartsApart(record: JsonObject, apart: JsonObject[]): { info: JsonObject; parts: JsonObject[] } {
  const { parts: inside, metadata, ...own } = record;
  if (!inside) return { info: record, parts: apart };
  const { assistant, tool: calls, ...others } = objectOf(metadata);
  const parts = objectsOf(inside).map((part, at) => ({
    ...currentPart(part, objectOf(calls)),
    id: `prt_${String(own.id).slice(4)}${String(at).padStart(4, "0")}`,
    sessionID: own.sessionID,
    messageID: own.id,
  }));
  return { info: { ...own, ...others, ...objectOf(assistant) }, parts: [...parts, ...apart] };
}

function currentPart(part: JsonObject, calls: JsonObject): JsonObject {
  if (part.type === "tool") return { callID: part.id, ...part };
  if (part.type === "file") return { mime: part.mediaType, ...part };
  if (part.type !== "tool-invocation") return part;
  const { state, toolCallId, toolName, args: input, result: output } = objectOf(part.toolInvocation);
  const { title = "", time = { start: 0, end: 0 }, ...metadata } = objectOf(calls[String(toolCallId)]);
  const status = state === "result" ? "completed" : "running";
  return { type: "tool", callID: toolCallId, tool: toolName, state: { status, input, output, title, metadata, time } };
}
