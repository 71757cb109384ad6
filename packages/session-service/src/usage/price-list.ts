import type { Charge } from "@baton/session-format";
import type { ConditionalPrice, ModelInfo, ModelPrice } from "@pydantic/genai-prices";

type Library = typeof import("@pydantic/genai-prices");

/** A model's prices over time, to be multiplied by `factor`. */
export interface PriceList {
  periods: ConditionalPrice[];
  factor: number;
}

const LOCAL_PROVIDER =
  /^(?:local$|ollama|lm[-_ ]?studio|llama[-_.]?(?:cpp|server|swap|file)|vllm|sglang|o?mlx|oss$|jan$)/i;
const FREE_OFFER = /[:-]free$/i;
/** A tag such as Ollama's `qwen3:30b`, or a file of weights. */
const LOCAL_NAME = /:(?:latest|[a-z]?[\d.x]+[bm]\b|q\d).*$|gguf/i;
/** Ollama's own servers are paid by subscription. */
const HOSTED = /^ollama.*cloud |[:-]cloud$/i;
/** Claude Code and Codex name these as the provider, whatever server they are pointed at. */
const USUAL_PROVIDER = /^(?:anthropic|openai|)$/;
/** Nobody but their makers and resellers can serve these, so an unknown provider is a gateway to them. */
const CLOSED_WEIGHTS = /^(?:claude|gemini|grok|o\d|gpt-\d|codex)/;
const BEDROCK_NAME = /^(?:[a-z-]+\.)?(?:anthropic|amazon|meta|mistral|deepseek|openai|qwen)\./;
/** What fast mode has cost on every model since Opus 4.8. */
const USUAL_FAST_FACTOR = 2;

/** From the table that ships with Baton. Undefined if that has no price, and "free" for a local or free model. */
export async function priceListOf(
  charge: Pick<Charge, "provider" | "model" | "tier">,
): Promise<PriceList | "free" | undefined> {
  const { provider, model } = charge;
  if (HOSTED.test(`${provider} ${model}`)) return undefined;
  if (LOCAL_PROVIDER.test(provider) || FREE_OFFER.test(model)) return "free";
  const library = await import("@pydantic/genai-prices");
  const isSeller = !USUAL_PROVIDER.test(provider) && !!library.findProvider({ providerId: provider });
  if (LOCAL_NAME.test(model)) return isSeller ? undefined : "free";
  // A name that gives its size is that of open weights, which anyone can run.
  if (!isSeller && /\db\b/i.test(model) && !BEDROCK_NAME.test(model)) return undefined;
  // Gateways name Claude's fast mode as a model of its own.
  const usual = model.includes("claude") ? model.replace(/-fast$/, "") : model;
  const tier = usual === model ? charge.tier : "fast";
  const info = modelInfo(library, provider, usual);
  if (!info) return undefined;
  const periods = Array.isArray(info.prices) ? info.prices : [{ prices: info.prices }];
  // The table has checked these only since some day, but they are nearer the truth before it than the usual ones are.
  const variant = info.price_variants?.findLast(({ when }) => tier && when.service_tier === tier);
  if (variant)
    return { periods: periods.map((one) => ({ ...one, prices: { ...one.prices, ...variant.prices } })), factor: 1 };
  return { periods, factor: tier === "fast" || tier === "priority" ? fastFactor(library, usual) : 1 };
}

/** The provider's own price, or else the maker's: a gateway or a subscription puts its prefix before the maker's name. */
function modelInfo({ calcPrice, findProvider }: Library, provider: string, model: string): ModelInfo | undefined {
  const name = model.replace(/^.*\//, "");
  const providerId = BEDROCK_NAME.test(name) ? "aws" : provider;
  const sellers = providerId ? [model, name].map((one) => calcPrice({}, one, { providerId })) : [];
  const bare = name.replace(BEDROCK_NAME, "").replace(/-v\d+(?::\d+)?$/, (end) => (providerId === "aws" ? "" : end));
  const mayBeLocal = providerId !== "" && !findProvider({ providerId }) && !CLOSED_WEIGHTS.test(bare);
  // Anthropic writes a version with dashes, and its resellers with a dot.
  const makers = mayBeLocal
    ? null
    : calcPrice({}, bare.startsWith("claude") ? bare.replace(/(?<=\d)\.(?=\d)/, "-") : bare);
  // A model that a subscription includes is listed there with no prices.
  return (
    sellers.find((seller) => seller && Object.keys(seller.model_price).length > 0) ??
    makers ??
    sellers.find(Boolean)
  )?.model;
}

/** The table has Claude's fast mode only as OpenRouter sells it. */
function fastFactor({ calcPrice }: Library, model: string): number {
  const [, family, major, minor] = /claude-([a-z]+)-(\d+)(?:[-.](\d)\b)?/.exec(model) ?? [];
  const name = `anthropic/claude-${family}-${major}${minor ? `.${minor}` : ""}`;
  const [usual, fast] = [name, `${name}-fast`].map((one) =>
    calcPrice({ output_tokens: 1e6 }, one, { providerId: "openrouter" }),
  );
  return usual && fast?.model.id.endsWith("-fast") ? fast.total_price / usual.total_price : USUAL_FAST_FACTOR;
}

/** Every prompt size above which some price in the table changes. */
export async function promptSteps(): Promise<number[]> {
  const providers = (await (await import("@pydantic/genai-prices")).waitForUpdate()) ?? [];
  const steps = new Set<number>();
  const note = (prices: ModelPrice): void => {
    for (const rate of Object.values(prices))
      if (typeof rate === "object") for (const { start } of rate.tiers) steps.add(start);
  };
  for (const { prices, price_variants = [] } of providers.flatMap(({ models }) => models)) {
    for (const period of [...(Array.isArray(prices) ? prices : [{ prices }]), ...price_variants]) note(period.prices);
  }
  return [...steps];
}
