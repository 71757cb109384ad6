import type { Charge, Cost } from "@baton/session-format";
import type { ConditionalPrice } from "@pydantic/genai-prices";
import { type PriceList, priceListOf } from "./price-list.ts";

/** What the charges cost: as recorded, or else at API prices from a table that ships with Baton. */
export async function estimateCost(charges: Iterable<Charge>): Promise<Cost> {
  const all = [...charges];
  return (await costAdder(all))(all);
}

/** Looks up the prices that `all` need, and gives the function that adds up any part of them. */
export async function costAdder(all: Charge[]): Promise<(charges: Charge[]) => Cost> {
  const lists = new Map<string, Awaited<ReturnType<typeof priceListOf>>>();
  const keyOf = ({ provider, model, tier }: Charge): string => `${provider}/${model} ${tier}`;
  for (const charge of all) {
    if (charge.cost === undefined && !lists.has(keyOf(charge))) lists.set(keyOf(charge), await priceListOf(charge));
  }
  return (charges) => {
    let total: number | undefined;
    let estimated = false;
    const unpriced = new Set<string>();
    for (const charge of charges) {
      const list = charge.cost === undefined ? lists.get(keyOf(charge)) : undefined;
      const estimate = typeof list === "object" ? dollars(charge, list) : undefined;
      const cost = charge.cost ?? (list === "free" ? 0 : estimate);
      if (cost === undefined) unpriced.add(modelName(charge));
      else total = (total ?? 0) + cost;
      estimated ||= estimate !== undefined;
    }
    return { cost: total ?? (unpriced.size > 0 ? null : 0), estimated, unpriced: [...unpriced].sort() };
  };
}

export const modelName = ({ model }: Charge): string => model || "(unnamed model)";

// The library can do this too, but checks its table again for each request, which takes a history's thousands seconds.
function dollars(charge: Charge, { periods, factor }: PriceList): number | undefined {
  const { input, output, cacheRead, cacheWrite, time, promptTokens = input + cacheRead + cacheWrite } = charge;
  const price = periods.findLast((one) => applies(one, time || Date.now()))?.prices;
  const rate = (name: string): number | undefined => {
    const rate = price?.[`${name}_mtok`];
    if (typeof rate !== "object") return rate;
    return rate.tiers.findLast(({ start }) => promptTokens > start)?.price ?? rate.base;
  };
  const [inputRate, outputRate] = [rate("input"), rate("output")];
  if (inputRate === undefined || outputRate === undefined) return undefined;
  const writeRate = rate("cache_write") ?? inputRate;
  const forAnHour = Math.min(charge.cacheWrite1h, cacheWrite);
  const caching = (cacheWrite - forAnHour) * writeRate + forAnHour * (rate("cache_write_1h") ?? writeRate);
  const reading = cacheRead * (rate("cache_read") ?? inputRate);
  return (factor * (input * inputRate + output * outputRate + reading + caching)) / 1e6;
}

function applies({ constraint }: ConditionalPrice, time: number): boolean {
  if (!constraint) return true;
  if (constraint.type === "start_date") return time >= Date.parse(constraint.start_date);
  const { start_time: start, end_time: end } = constraint;
  const clock = `${new Date(time).toISOString().slice(11, 19)}Z`;
  return start <= end ? clock >= start && clock < end : clock >= start || clock < end;
}
