import * as z from "zod/mini";
import { contentSchema } from "./content.ts";
import { maybe, maybeCount, maybeData, maybeText, otherName, record, text } from "./fields.ts";
import { customMessageFields, messageSchema, systemMessageSchema, usageSchema } from "./message.ts";

const links = { id: z.string(), parentId: z.nullable(z.string()), timestamp: text };

const usage = maybe(usageSchema);

const knownEntry = z.discriminatedUnion("type", [
  record({ type: z.literal("message"), ...links, message: messageSchema }),
  // pi names the model in `provider` and `modelId`, xcsh in `model`; `modelOf` reads both.
  record({
    type: z.literal("model_change"),
    ...links,
    provider: maybeText,
    modelId: maybeText,
    model: maybeText,
    role: maybeText,
  }),
  record({ type: z.literal("thinking_level_change"), ...links, thinkingLevel: z.catch(z.string(), "off") }),
  record({
    type: z.literal("compaction"),
    ...links,
    summary: text,
    firstKeptEntryId: maybeText,
    tokensBefore: maybeCount,
    systemMessage: maybe(systemMessageSchema),
    usage,
    details: maybeData,
  }),
  record({
    type: z.literal("branch_summary"),
    ...links,
    summary: text,
    fromId: maybe(z.nullable(z.string())),
    usage,
    details: maybeData,
  }),
  record({
    type: z.literal("context_edit"),
    ...links,
    targetId: text,
    replacement: z.catch(z.nullable(record({ content: contentSchema })), null),
  }),
  record({ type: z.literal("custom"), ...links, customType: text, data: maybeData }),
  record({ type: z.literal("custom_message"), ...links, ...customMessageFields }),
  record({ type: z.literal("label"), ...links, targetId: text, label: maybeText }),
  record({ type: z.literal("session_info"), ...links, name: maybeText }),
  record({ type: z.literal("usage"), ...links, kind: maybeText, provider: maybeText, model: maybeText, usage }),
]);

export const entrySchema = z.union([knownEntry, record({ type: otherName, ...links })]);

export const KNOWN_ENTRY_TYPES: ReadonlySet<string> = new Set(
  knownEntry.def.options.flatMap((option) => option.shape.type.def.values),
);

export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

/** An entry before a log gives it an id, a parent and a time. */
export type NewEntry = Entry extends infer One ? (One extends Entry ? Omit<One, keyof typeof links> : never) : never;
