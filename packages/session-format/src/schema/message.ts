import * as z from "zod/mini";
import { blocksSchema, contentSchema, imageSchema } from "./content.ts";
import {
  count,
  listOf,
  maybe,
  maybeCount,
  maybeData,
  maybeFlag,
  maybeText,
  type OtherName,
  otherName,
  record,
  text,
} from "./fields.ts";

const tokenCounts = {
  input: count,
  output: count,
  cacheRead: maybeCount,
  cacheWrite: maybeCount,
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  cacheWrite1h: maybeCount,
  /** A service tier with prices of its own: `fast`, `priority` or `flex`. */
  tier: maybeText,
  /** Set if the counts are the sum of so many requests, none of which was as long as they are together. */
  requests: maybeCount,
};

export const usageSchema = record({
  ...tokenCounts,
  /** Set if a reply took several requests, perhaps to other models. These are then what is charged. */
  parts: maybe(z.array(record({ ...tokenCounts, model: maybeText }))),
  totalTokens: maybeCount,
  cost: maybe(
    record({ input: maybeCount, output: maybeCount, cacheRead: maybeCount, cacheWrite: maybeCount, total: count }),
  ),
  /** xcsh needs `cost.total` on every reply, so a cost that nobody recorded is a zero with this flag. */
  costUnknown: maybeFlag,
});

const toolDefinition = record({ name: text, description: text, parameters: maybeData });

const timestamp = maybeCount;

export const systemMessageSchema = record({
  role: z.literal("system"),
  content: z.catch(contentSchema.def.innerType, ""),
  sections: maybe(z.record(z.string(), z.nullable(z.string()))),
  toolsAdded: maybe(z.array(toolDefinition)),
  toolsRemoved: maybe(z.array(record({ name: text }))),
  timestamp,
});

const execution = {
  output: text,
  exitCode: maybeCount,
  cancelled: maybeFlag,
  truncated: maybeFlag,
  fullOutputPath: maybeText,
  excludeFromContext: maybeFlag,
  timestamp,
};

export const customMessageFields = { customType: text, content: contentSchema, display: maybeFlag, details: maybeData };

const knownMessage = z.discriminatedUnion("role", [
  systemMessageSchema,
  record({ role: z.literal("user"), content: contentSchema, timestamp }),
  record({ role: z.literal("developer"), content: contentSchema, timestamp }),
  record({
    role: z.literal("assistant"),
    content: blocksSchema,
    api: maybeText,
    provider: maybeText,
    model: maybeText,
    /** The provider's id for the reply. It is the same in every file that repeats the reply. */
    responseId: maybeText,
    usage: maybe(usageSchema),
    stopReason: maybeText,
    errorMessage: maybeText,
    timestamp,
  }),
  record({
    role: z.literal("toolResult"),
    toolCallId: text,
    toolName: text,
    content: blocksSchema,
    details: maybeData,
    usage: maybe(usageSchema),
    isError: maybeFlag,
    timestamp,
  }),
  record({ role: z.literal("bashExecution"), command: text, ...execution }),
  record({ role: z.literal("pythonExecution"), code: text, ...execution }),
  record({ role: z.literal("custom"), ...customMessageFields, timestamp }),
  record({ role: z.literal("hookMessage"), ...customMessageFields, timestamp }),
  record({
    role: z.literal("fileMention"),
    files: listOf(record({ path: text, content: maybeText, image: maybe(imageSchema) })),
    timestamp,
  }),
  record({ role: z.literal("branchSummary"), summary: text, fromId: maybe(z.nullable(z.string())), timestamp }),
  record({ role: z.literal("compactionSummary"), summary: text, tokensBefore: maybeCount, timestamp }),
]);

export const messageSchema = z.catch(z.union([knownMessage, record({ role: otherName })]), ({ value }) => ({
  role: "unreadable" as OtherName,
  value,
}));

export type Usage = z.infer<typeof usageSchema>;
export type ToolDefinition = z.infer<typeof toolDefinition>;
export type Message = z.infer<typeof messageSchema>;
export type MessageOf<Role extends Message["role"]> = Extract<Message, { role: Role }>;
