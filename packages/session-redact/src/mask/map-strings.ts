import { isJsonObject, type JsonObject } from "@baton/session-format";

export interface StringVisitor {
  /** `field` is the name that the text is the value of. Object keys come without one. */
  text(text: string, field?: string): string;
  image?(): void;
}

/** The format's own words. They tell nothing, and masking one would make an entry unreadable. */
const FORMAT_WORDS = new Set(
  `type id parentId timestamp message role content text thinking image data mimeType toolCall name arguments user
  assistant system developer toolResult toolCallId toolName details isError bashExecution pythonExecution command code
  output exitCode custom custom_message customType display compaction summary firstKeptEntryId branch_summary fromId
  label targetId context_edit replacement session session_info version cwd title model_change provider model modelId
  thinking_level_change thinkingLevel usage input cost total entries systemPrompt tools description`.split(/\s+/),
);
const SHORTEST_IMAGE = 256;

/** A copy of a JSON value with each string and key passed through `visitor`. The format bounds the depth. */
export function mapStrings<Value>(value: Value, visitor: StringVisitor, field?: string): Value;
export function mapStrings(value: unknown, visitor: StringVisitor, field?: string): unknown {
  if (typeof value === "string") {
    return (field === "type" || field === "role") && FORMAT_WORDS.has(value) ? value : visitor.text(value, field);
  }
  if (typeof value === "number" && field && /pass(?:word|wd)$/i.test(field)) {
    const text = visitor.text(String(value), field);
    return text === String(value) ? value : text;
  }
  if (Array.isArray(value)) return value.map((item, at) => mapStrings(item, visitor, flagName(value[at - 1]) ?? field));
  return isJsonObject(value) ? mapObject(value, visitor) : value;
}

function mapObject(object: JsonObject, visitor: StringVisitor): JsonObject {
  const isImage = object.type === "image" && typeof object.data === "string";
  if (isImage) visitor.image?.();
  const copy: JsonObject = {};
  for (const [at, key] of Object.keys(object).entries()) {
    let newKey = FORMAT_WORDS.has(key) ? key : visitor.text(key);
    while (Object.hasOwn(copy, newKey)) newKey += ` ${at + 1}`;
    const pairName = (key === "value" || key === "Value") && (object.name ?? object.key ?? object.Name ?? object.Key);
    const field = typeof pairName === "string" ? pairName : key;
    const stored = object[key];
    const value = isImage && key === "data" && isPixels(stored) ? stored : mapStrings(stored, visitor, field);
    // Assigning this one key would set the prototype.
    if (newKey === "__proto__") Object.defineProperty(copy, newKey, { value, enumerable: true });
    else copy[newKey] = value;
  }
  return copy;
}

/** In an argument list, a value is named by the flag before it. */
function flagName(previous: unknown): string | undefined {
  return typeof previous === "string" && /^--[\w-]{1,60}$/.test(previous) ? previous : undefined;
}

/** Calling text an image does not get it past the scanner. */
function isPixels(data: unknown): boolean {
  return typeof data === "string" && data.length >= SHORTEST_IMAGE && !/[^A-Za-z0-9+/=]/.test(data);
}
