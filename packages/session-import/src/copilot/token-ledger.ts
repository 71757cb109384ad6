import type { JsonObject, NewEntry } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { countOf, objectOf } from "../loose-json.ts";
import { PROVIDER } from "./events.ts";

const FIELDS = ["input", "output", "cacheRead", "cacheWrite"] as const;
type Tokens = Record<(typeof FIELDS)[number], number>;

const none = (): Tokens => ({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });

/** A reply records only its output. The rest is in the totals for each model that Copilot CLI writes when it quits. */
export class TokenLedger {
  /** What replies have counted since the last totals. */
  readonly #output = new Map<string, number>();
  readonly #lastTotals = new Map<string, Tokens>();

  countReply(model: string, output: number): void {
    this.#output.set(model, (this.#output.get(model) ?? 0) + output);
  }

  /** An entry for each model, with the tokens that no earlier entry has. */
  settle({ modelMetrics }: JsonObject): NewEntry[] {
    return Object.entries(objectOf(modelMetrics)).flatMap(([model, metrics]): NewEntry[] => {
      const totals = tokensIn(objectOf(objectOf(metrics).usage));
      const last = this.#lastTotals.get(model) ?? none();
      const replied = this.#output.get(model) ?? 0;
      // After a resume, some versions go on from the earlier totals and others start again.
      const goesOn = FIELDS.every((field) => totals[field] >= last[field]) && totals.output >= last.output + replied;
      const fresh = none();
      for (const field of FIELDS) fresh[field] = totals[field] - (goesOn ? last[field] : 0);
      this.#lastTotals.set(model, totals);
      this.#output.delete(model);
      const usage = usageOf({ ...fresh, output: Math.max(fresh.output - replied, 0) });
      return usage.totalTokens ? [{ type: "usage", kind: "request", provider: PROVIDER, model, usage }] : [];
    });
  }
}

/** The input count includes the cached tokens. */
function tokensIn({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: JsonObject): Tokens {
  const [cacheRead, cacheWrite] = [countOf(cacheReadTokens), countOf(cacheWriteTokens)];
  const input = Math.max(countOf(inputTokens) - cacheRead - cacheWrite, 0);
  return { input, output: countOf(outputTokens), cacheRead, cacheWrite };
}
