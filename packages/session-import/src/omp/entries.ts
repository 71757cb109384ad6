import {
  type Content,
  CUSTOM_TYPES,
  type Entry,
  type ImageBlock,
  type JsonObject,
  type Message,
  modelOf,
  type NewEntry,
  type Usage,
} from "@baton/session-format";
import { CLEARED, inputBodies, textBlock, usageOf } from "../bodies.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { ImportOptions } from "../reader-input.ts";

const KNOWN_TYPES = new Set([
  ...["session", "message", "model_change", "thinking_level_change", "compaction", "branch_summary", "custom"],
  ...["custom_message", "label", "session_info", "usage", "context_edit", "title_change", "model_usage"],
  ...["service_tier_change", "mode_change", "session_init", "ttsr_injection", "credential_pin", "reset_boundary"],
  "mcp_tool_selection",
]);
const BLOB = /^blob:sha256:([\da-f]{64})$/;
const NO_SUMMARY = "oh-my-pi compacted the conversation here, in a form that only it can replay.";

type BlobReader = ImportOptions["blob"];

export const isKnownType = (type: string): boolean => KNOWN_TYPES.has(type);

/** The entry as Baton, pi and xcsh all read it. */
export function nativeBody(entry: Entry, blob: BlobReader): NewEntry {
  const { id: _id, parentId: _parentId, timestamp: _timestamp, ...rest } = entry;
  const body = rest as NewEntry;
  const fields = rest as JsonObject;
  if (!isKnownType(entry.type)) return { type: "custom", customType: "omp.unknown", data: fields };
  if (fields.type === "reset_boundary") return { type: "compaction", summary: CLEARED, tokensBefore: 0 };
  // It holds an unsalted hash of the account, and means nothing outside oh-my-pi.
  if (fields.type === "credential_pin") return { type: "custom", customType: "omp.credential_pin" };
  if (fields.type === "model_usage") return { ...fields, type: "usage", kind: textOf(fields.purpose) ?? "request" };

  switch (body.type) {
    case "message":
      return nativeMessage(body, blob);
    case "custom_message":
      inlineBlobs(body.content, blob);
      return body;
    case "model_change": {
      const model = modelOf(entry);
      // pi knows no roles, and would take a side model for the main one.
      if (!model) return { type: "custom", customType: "omp.model_change", data: fields };
      return { ...body, ...model, model: `${model.provider}/${model.modelId}` };
    }
    case "compaction": {
      const summary = body.summary || (textOf(fields.shortSummary) ?? NO_SUMMARY);
      return { ...body, ...(fields.fromExtension ? { fromHook: true } : {}), summary };
    }
    default:
      return body;
  }
}

/** What the user typed to start a skill. The entry itself holds the skill's whole text. */
export function skillPrompt(entry: Entry): NewEntry | undefined {
  const { customType, attribution, details } = entry as JsonObject;
  if (customType !== "skill-prompt" || attribution !== "user") return undefined;
  const { prompt, name, args } = objectOf(details);
  const typed = textOf(prompt) ?? `/skill:${textOf(name) ?? ""} ${textOf(args) ?? ""}`.trim();
  return inputBodies([], [textBlock(typed)])[0];
}

function nativeMessage(body: NewEntry & { message: Message }, blob: BlobReader): NewEntry {
  const { message } = body;
  const fields = message as JsonObject;
  if ("content" in message) inlineBlobs(message.content, blob);
  if (message.role === "fileMention")
    inlineBlobs(
      message.files.flatMap((file): ImageBlock[] => (file.image ? [file.image] : [])),
      blob,
    );
  if (message.role === "assistant" && !message.usage?.cost) message.usage = usageOf(message.usage);
  // A task's usage covers its subagents. It counts unless their own files are read.
  const taskUsage = message.role === "toolResult" && message.toolName === "task" && objectOf(message.details).usage;
  if (taskUsage) message.usage ??= usageFrom(objectOf(taskUsage));
  if (message.role === "user" && fields.synthetic === true) {
    return { type: "custom_message", customType: CUSTOM_TYPES.injected, content: message.content, display: true };
  }
  return body;
}

function usageFrom(usage: JsonObject): Usage {
  const [input, output, cacheRead, cacheWrite] = [usage.input, usage.output, usage.cacheRead, usage.cacheWrite].map(
    countOf,
  );
  const { total } = objectOf(usage.cost);
  return usageOf({ input, output, cacheRead, cacheWrite }, typeof total === "number" ? total : undefined);
}

function inlineBlobs(content: Content, blob: BlobReader): void {
  for (const block of Array.isArray(content) ? content : []) {
    const hash = block?.type === "image" && BLOB.exec(block.data)?.[1];
    if (hash) block.data = blob?.(hash) ?? block.data;
  }
}
