import type { JsonObject, Usage } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";

type Part = NonNullable<Usage["parts"]>[number];

/** The iterations that the counts at the top are about. An advisor's and a compaction's come on top of them. */
const isOwn = ({ type = "message" }: JsonObject): boolean => type === "message" || type === "fallback_message";
const sizeOf = (parts: Part[]): number => parts.reduce((sum, part) => sum + (usageOf(part).totalTokens ?? 0), 0);

export function usageIn(record: JsonObject): Usage {
  const stored = objectOf(objectOf(record.message).usage);
  const tier = stored.speed === "fast" ? "fast" : undefined;
  const top = countsIn(stored, tier);
  const usage = usageOf(top, typeof record.costUSD === "number" ? countOf(record.costUSD) : undefined);
  const iterations = objectsOf(stored.iterations);
  if (iterations.length <= 1 && iterations.every(isOwn)) return usage;

  // A model that declined before it wrote anything is not charged for.
  const fellBack = iterations.some(({ type }) => type === "fallback_message");
  const charged = iterations.filter((one) => !(fellBack && one.type === "message" && !countOf(one.output_tokens)));
  const own = charged.filter(isOwn).map((one) => countsIn(one, tier));
  const others = charged.filter((one) => !isOwn(one)).map((one) => countsIn(one, one.model ? undefined : tier));
  return { ...usage, parts: [...(sizeOf(own) >= sizeOf([top]) ? own : [top]), ...others] };
}

function countsIn(usage: JsonObject, tier: string | undefined): Part {
  return {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
    cacheWrite1h: countOf(objectOf(usage.cache_creation).ephemeral_1h_input_tokens),
    model: textOf(usage.model),
    tier,
  };
}
