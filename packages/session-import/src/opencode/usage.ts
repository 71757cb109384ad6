import type { JsonObject, Usage } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";

/** Whether `version` is a release before `release`. Other builds call themselves `local` or `0.0.0-…`. */
export function isBefore(version: unknown, release: string): boolean {
  const [number] = /^(?!0\.0\.0)\d+\.\d+\.\d+/.exec(textOf(version) ?? "") ?? [];
  return number !== undefined && number.localeCompare(release, "en", { numeric: true }) < 0;
}

/** One request's usage. `info` is its message's, with the `version` of opencode that may have written it. */
export function usageIn({ tokens, cost }: JsonObject, { version, providerID, modelID }: JsonObject): Usage {
  const stored = objectOf(tokens);
  const { read, write } = objectOf(stored.cache);
  const counts = {
    input: countOf(stored.input),
    output: countOf(stored.output),
    cacheRead: countOf(read),
    cacheWrite: countOf(write),
  };
  const reasoning = countOf(stored.reasoning);
  // A session keeps the version that began it, so a total, which came later, outranks that.
  const hasTotal = countOf(stored.total) > 0;
  // Early versions stored each provider's own counts. Google's output never has the reasoning in it.
  const holdsReasoning = hasTotal
    ? stored.total === usageOf(counts).totalTokens
    : isBefore(version, "1.3.16") && reasoning <= counts.output && !/^google/.test(String(providerID));
  if (!holdsReasoning) counts.output += reasoning;
  // And only Anthropic's and Bedrock's input leaves out what was read from the cache.
  const excludesCache = /^([\w-]*(anthropic|bedrock)|opencode\/claude)/.test(`${providerID}/${modelID}`);
  if (!hasTotal && isBefore(version, "1.0.62") && !excludesCache && counts.input >= counts.cacheRead) {
    counts.input -= counts.cacheRead;
  }
  // A cost of zero is what a subscription, or a model without a known price, gets.
  return usageOf(counts, countOf(cost) || undefined);
}
