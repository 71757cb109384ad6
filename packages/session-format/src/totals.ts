import { usageIn } from "./charge.ts";
import { modelOf } from "./context.ts";
import { withSubagents } from "./custom-types.ts";
import type { Entry } from "./schema/entry.ts";
import type { Usage } from "./schema/message.ts";

/** Subagents count in everything but `messages` and `turns`. */
export interface Totals {
  messages: number;
  turns: number;
  toolCalls: number;
  tokens: { input: number; output: number; cacheRead: number; cacheWrite: number; total: number };
  /** In dollars, of the replies whose cost is known. */
  cost: number;
  /** Whether some reply used tokens at a cost that nobody recorded. */
  costUnknown: boolean;
  /** `provider/id` of each model that replied, in order of first use. */
  models: string[];
}

/** Adds up `entries`. Pass earlier totals as `totals` to add to them in place. */
export function sumTotals(entries: Iterable<Entry>, totals: Totals = emptyTotals()): Totals {
  for (const entry of entries) {
    if (entry.type === "message") totals.messages++;
    if (entry.type === "message" && entry.message.role === "user") totals.turns++;
    for (const one of withSubagents([entry])) addWork(totals, one);
  }
  return totals;
}

function addWork(totals: Totals, entry: Entry): void {
  addUsage(totals, usageIn(entry));
  if (entry.type !== "message" || entry.message.role !== "assistant") return;
  const { message } = entry;
  for (const block of message.content) if (block.type === "toolCall") totals.toolCalls++;
  const model = modelOf(entry);
  const name = model && `${model.provider}/${model.modelId}`;
  if (name && !totals.models.includes(name)) totals.models.push(name);
}

function emptyTotals(): Totals {
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  return { messages: 0, turns: 0, toolCalls: 0, tokens, cost: 0, costUnknown: false, models: [] };
}

function addUsage(totals: Totals, usage: Usage | undefined): void {
  if (!usage) return;
  const before = totals.tokens.total;
  for (const { input, output, cacheRead = 0, cacheWrite = 0 } of usage.parts ?? [usage]) {
    totals.tokens.input += input;
    totals.tokens.output += output;
    totals.tokens.cacheRead += cacheRead;
    totals.tokens.cacheWrite += cacheWrite;
    totals.tokens.total += input + output + cacheRead + cacheWrite;
  }
  totals.cost += usage.cost?.total ?? 0;
  totals.costUnknown ||= totals.tokens.total > before && (usage.costUnknown === true || !usage.cost);
}
