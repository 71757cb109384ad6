import { withSubagents } from "./custom-types.ts";
import type { Entry } from "./schema/entry.ts";
import type { Usage } from "./schema/message.ts";

/** The tokens of one request to a model. */
export interface Charge {
  /** "" where the entry does not say, as is `model`. */
  provider: string;
  model: string;
  /** In milliseconds. NaN where the entry does not say. */
  time: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  cacheWrite1h: number;
  /** A service tier with prices of its own, such as `fast`. */
  tier?: string;
  /** For a sum of requests that have one price: the size of one's prompt, on which some prices depend. */
  promptTokens?: number;
  /** In dollars, if the agent recorded it. A zero is no record: agents write one when they know no price. */
  cost?: number;
}

/** What some requests cost, in dollars. */
export interface Cost {
  /** Leaves out the models in `unpriced`. Null if that is all of them. */
  cost: number | null;
  /** Whether some of it comes from a table of API prices, because the agent recorded none. */
  estimated: boolean;
  /** The models that used tokens at no recorded cost and no known price. */
  unpriced: string[];
}

export function usageIn(entry: Entry): Usage | undefined {
  if (entry.type === "compaction" || entry.type === "branch_summary" || entry.type === "usage") return entry.usage;
  if (entry.type !== "message") return undefined;
  const { message } = entry;
  return message.role === "toolResult" || message.role === "assistant" ? message.usage : undefined;
}

/** What the entry itself was charged, without any subagent that it holds. */
export function chargesOf(entry: Entry): Charge[] {
  const usage = usageIn(entry);
  if (!usage) return [];
  const cost = (!usage.costUnknown && usage.cost?.total) || undefined;
  const reply = entry.type === "message" && entry.message.role === "assistant" ? entry.message : undefined;
  const { provider = "", model: asked = "" } = entry.type === "usage" ? entry : (reply ?? {});
  // A router has no price; the model that it chose has.
  const { responseModel } = (reply ?? {}) as { responseModel?: unknown };
  const own = !cost && typeof responseModel === "string" && responseModel ? responseModel : asked;
  const time = Date.parse(entry.timestamp);
  return (usage.parts ?? [usage]).flatMap((part: NonNullable<Usage["parts"]>[number], at): Charge[] => {
    const { input, output, cacheRead = 0, cacheWrite = 0, cacheWrite1h = 0, model = own, tier, requests } = part;
    const prompt = input + cacheRead + cacheWrite;
    if (prompt + output === 0 && !cost) return [];
    const promptTokens = requests ? Math.round(prompt / requests) : undefined;
    // A recorded cost is that of all the parts.
    const tokens = { input, output, cacheRead, cacheWrite, cacheWrite1h, tier, promptTokens };
    return [{ provider, model, time, ...tokens, cost: cost && (at === 0 ? cost : 0) }];
  });
}

/** The charges of the entries and of their subagents. */
export function* chargesIn(entries: Iterable<Entry>): Generator<Charge> {
  for (const entry of withSubagents(entries)) yield* chargesOf(entry);
}

/** Such as `$1.20`, `~$1.20` for an estimate, and `~$1.20 + unknown` where a model has no price. */
export function costText({ cost, estimated, unpriced }: Cost): string {
  if (cost === null) return "unknown";
  const dollars = cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2).replace(/\B(?=(\d{3})+\.)/g, ",");
  return `${estimated ? "~" : ""}$${dollars}${unpriced.length > 0 ? " + unknown" : ""}`;
}

/** The sentences that explain the marks of `costText`. */
export function costNotes({ estimated, unpriced }: Cost): string[] {
  return [
    ...(estimated ? ["Estimated at API prices, which is not what a subscription bills."] : []),
    ...(unpriced.length > 0 ? [`No price is known for ${unpriced.join(", ")}.`] : []),
  ];
}
