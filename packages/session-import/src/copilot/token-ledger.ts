import type { JsonObject, NewEntry } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import { PROVIDER } from "./events.ts";

const FIELDS = ["input", "output", "cacheRead", "cacheWrite", "requests"] as const;
/** Stands for the id of a request that has none. */
const NEXT_REPLY = Symbol("next reply");
const COMPACTION = Symbol("a compaction");
type Tokens = Record<(typeof FIELDS)[number], number>;

const none = (): Tokens => ({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0, requests: 0 });

/**
 * Newer versions record each request, just before its reply. In older ones a reply has only its output, and the rest is
 * in the totals for each model that Copilot CLI writes when it quits.
 */
export class TokenLedger {
  /** What entries have counted since the last totals. */
  readonly #counted = new Map<string, Tokens>();
  readonly #lastTotals = new Map<string, Tokens>();
  readonly #recorded = new Set<unknown>();
  /** Since the last totals, for those that do not count their requests. */
  #replies = 0;

  /** The entry for one request. */
  countRequest({ usage: stored }: JsonObject): NewEntry[] {
    const record = objectOf(stored);
    const { usageId = record.apiCallId, sourceSessionId, sequence } = objectOf(record.accounting);
    const name = JSON.stringify([usageId, sourceSessionId, sequence]);
    if (usageId && this.#recorded.has(name)) return [];
    this.#recorded.add(name).add(record.apiCallId ?? NEXT_REPLY);
    if (/compact/.test(textOf(record.interactionType) ?? "")) this.#recorded.add(COMPACTION);
    const model = textOf(record.model) ?? "";
    const tokens = { ...tokensIn(record), requests: 1 };
    this.#count(model, tokens);
    return entriesFor(model, tokens);
  }

  /** Where requests are recorded, neither they nor the totals hold a compaction's. */
  countCompaction(used: JsonObject, usualModel: string): NewEntry[] {
    if (this.#recorded.size === 0 || this.#recorded.delete(COMPACTION)) return [];
    const requests = countOf(used.requestCount);
    return entriesFor(textOf(used.model) ?? usualModel, { ...tokensIn(used), requests });
  }

  /** The output that a reply's own entry has to count. */
  countReply(model: string, { outputTokens, apiCallId }: JsonObject): number {
    if (this.#recorded.delete(NEXT_REPLY) || this.#recorded.has(apiCallId)) return 0;
    this.#replies++;
    this.#count(model, { ...none(), output: countOf(outputTokens) });
    return countOf(outputTokens);
  }

  /** An entry for each model, with the tokens that no earlier entry has. */
  settle({ modelMetrics }: JsonObject): NewEntry[] {
    const replies = this.#replies;
    this.#replies = 0;
    return Object.entries(objectOf(modelMetrics)).flatMap(([model, metrics]): NewEntry[] => {
      const { usage, requests } = objectOf(metrics);
      const totals = { ...tokensIn(objectOf(usage)), requests: countOf(objectOf(requests).count) };
      const last = this.#lastTotals.get(model) ?? none();
      const counted = this.#counted.get(model) ?? none();
      // After a resume, some versions go on from the earlier totals and others start again.
      const goesOn = FIELDS.every((field) => totals[field] >= last[field] + counted[field]);
      const fresh = none();
      for (const field of FIELDS)
        fresh[field] = Math.max(totals[field] - (goesOn ? last[field] : 0) - counted[field], 0);
      this.#lastTotals.set(model, totals);
      this.#counted.delete(model);
      return entriesFor(model, { ...fresh, requests: fresh.requests || replies });
    });
  }

  #count(model: string, tokens: Tokens): void {
    const counted = this.#counted.get(model) ?? none();
    for (const field of FIELDS) counted[field] += tokens[field];
    this.#counted.set(model, counted);
  }
}

function entriesFor(model: string, { requests, ...tokens }: Tokens): NewEntry[] {
  const usage = usageOf({ ...tokens, requests: requests > 1 ? requests : undefined });
  return usage.totalTokens ? [{ type: "usage", kind: "request", provider: PROVIDER, model, usage }] : [];
}

/** The input count includes the cached tokens. */
function tokensIn({
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
}: JsonObject): Omit<Tokens, "requests"> {
  const [cacheRead, cacheWrite] = [countOf(cacheReadTokens), countOf(cacheWriteTokens)];
  const input = Math.max(countOf(inputTokens) - cacheRead - cacheWrite, 0);
  return { input, output: countOf(outputTokens), cacheRead, cacheWrite };
}
