import type { JsonObject, Usage } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { countOf, objectOf } from "../loose-json.ts";

/** A count is repeated whenever the rate limits change. The running total tells a repeat from a new request. */
export function runningTotal({ info }: JsonObject): string | undefined {
  const { total_token_usage, last_token_usage } = objectOf(info);
  const { input_tokens, output_tokens, total_tokens } = objectOf(total_token_usage ?? last_token_usage);
  return last_token_usage ? [input_tokens, output_tokens, total_tokens].map(countOf).join() : undefined;
}

/** Codex's input count includes the cached tokens. */
export function lastUsage({ info, usage }: JsonObject): Usage {
  const last = objectOf(objectOf(info).last_token_usage ?? usage);
  const cacheRead = countOf(last.cached_input_tokens);
  const cacheWrite = countOf(last.cache_write_input_tokens);
  const input = Math.max(countOf(last.input_tokens) - cacheRead - cacheWrite, 0);
  return usageOf({ input, output: countOf(last.output_tokens), cacheRead, cacheWrite });
}
