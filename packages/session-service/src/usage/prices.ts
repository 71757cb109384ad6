import type { Charge, Cost } from "@baton/session-format";
import type { ConditionalPrice, ModelInfo, ModelPrice } from "@pydantic/genai-prices";

/** `promptTokens` is for a sum of requests: the size of one of them. */
export type Priced = Charge & { promptTokens?: number };

/** What the charges cost: as recorded, or else at API prices from a table that ships with Baton. */
export async function estimateCost(charges: Iterable<Charge>): Promise<Cost> {
  const all = [...charges];
  return (await costAdder(all))(all);
}

/** Looks up the prices that `all` need, and gives the function that adds up any part of them. */
export async function costAdder(all: Priced[]): Promise<(charges: Priced[]) => Cost> {
  const prices = new Map<string, ModelInfo["prices"] | undefined>();
  for (const { provider, model, cost } of all) {
    const name = `${provider}/${model}`;
    if (cost === undefined && !prices.has(name)) prices.set(name, await pricesOf(provider, model));
  }
  return (charges) => {
    let total: number | undefined;
    let estimated = false;
    const unpriced = new Set<string>();
    for (const charge of charges) {
      const cost = charge.cost ?? dollars(charge, prices.get(`${charge.provider}/${charge.model}`));
      if (cost === undefined) unpriced.add(modelName(charge));
      else total = (total ?? 0) + cost;
      estimated ||= cost !== undefined && charge.cost === undefined;
    }
    return { cost: total ?? (unpriced.size > 0 ? null : 0), estimated, unpriced: [...unpriced].sort() };
  };
}

export const modelName = ({ model }: Charge): string => model || "(unnamed model)";

/** The provider's own price, or else the maker's: a gateway or a subscription puts its prefix before the maker's name. */
async function pricesOf(provider: string, model: string): Promise<ModelInfo["prices"] | undefined> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const bare = model.replace(/^.*\/|^(?:[a-z-]+\.)?anthropic\./, "");
  const found = (provider && calcPrice({}, model, { providerId: provider })) || calcPrice({}, bare);
  return found?.model.prices;
}

// The library can do this too, but checks its table again for each request, which takes a history's thousands seconds.
function dollars(charge: Priced, prices: ModelInfo["prices"] | undefined): number | undefined {
  const { input, output, cacheRead, cacheWrite, time, promptTokens = input + cacheRead + cacheWrite } = charge;
  const price: ModelPrice | undefined = Array.isArray(prices)
    ? prices.findLast((one) => applies(one, time || Date.now()))?.prices
    : prices;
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
  return (input * inputRate + output * outputRate + cacheRead * (rate("cache_read") ?? inputRate) + caching) / 1e6;
}

function applies({ constraint }: ConditionalPrice, time: number): boolean {
  if (!constraint) return true;
  if (constraint.type === "start_date") return time >= Date.parse(constraint.start_date);
  const { start_time: start, end_time: end } = constraint;
  const clock = `${new Date(time).toISOString().slice(11, 19)}Z`;
  return start <= end ? clock >= start && clock < end : clock >= start || clock < end;
}
