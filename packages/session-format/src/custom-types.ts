import * as z from "zod/mini";
import { isJsonObject } from "./json-line.ts";
import { type Entry, entrySchema } from "./schema/entry.ts";
import { maybeText, record } from "./schema/fields.ts";

/** Baton's own `customType` values. Other readers see ordinary `custom` and `custom_message` entries. */
export const CUSTOM_TYPES = {
  /** A `custom_message`: text that a harness put into the conversation. The model gets it; it is not a prompt. */
  injected: "baton.injected",
  /** A `custom` entry whose data is a `Subagent`. It stays out of the context. */
  subagent: "baton.subagent",
  /** A `custom` entry that makes its parent the end of the active branch. There is nothing to show. */
  move: "baton.move",
} as const;

const subagentSchema = record({
  /** The call in the main conversation that started it, when known. */
  toolCallId: maybeText,
  title: maybeText,
  /** Its conversation, in order. */
  entries: z.array(entrySchema),
});

export interface Subagent {
  toolCallId?: string;
  title?: string;
  entries: Entry[];
}

export function subagentOf(entry: Entry): Subagent | undefined {
  if (entry.type !== "custom" || entry.customType !== CUSTOM_TYPES.subagent) return undefined;
  return subagentSchema.safeParse(entry.data).data;
}

/** Each entry, followed by those of the subagent that it holds, and theirs in turn. */
export function* withSubagents(entries: Iterable<Entry>): Generator<Entry> {
  for (const top of entries) {
    const pending = [top];
    for (let entry = pending.pop(); entry; entry = pending.pop()) {
      yield entry;
      for (const inner of subagentOf(entry)?.entries.toReversed() ?? []) pending.push(inner);
    }
  }
}

/** The slash command that the user typed, if an injected message is the harness's record of one. */
export function typedCommand({ customType, details }: { customType: string; details?: unknown }): string | undefined {
  const command = customType === CUSTOM_TYPES.injected && isJsonObject(details) && details.command;
  return typeof command === "string" ? command : undefined;
}
