import type { JsonObject, Usage } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { countOf, jsonIn, objectOf, textOf } from "../loose-json.ts";

/** A request to a model, as far as it is known. */
export interface Request {
  ts: number;
  /** The place of its reply in the history. */
  index?: number;
  provider?: string;
  model?: string;
  usage?: Usage;
  /** Set for tokens that no reply in the history used: a subagent's, or those of replies that were taken back. */
  isApart?: boolean;
}

export function modelIn({ modelInfo }: JsonObject): Pick<Request, "provider" | "model"> | undefined {
  const { id, modelId, provider, providerId } = objectOf(modelInfo);
  const model = textOf(id ?? modelId);
  return model ? { model, provider: textOf(provider ?? providerId) } : undefined;
}

/** A reply's own count. A session's input includes the cached tokens, and a task's does not. */
export function usageIn({ metrics }: JsonObject): Usage | undefined {
  const { tokens, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cost } = objectOf(metrics);
  const { prompt, completion, cached } = objectOf(tokens);
  return tokens
    ? counted([prompt, completion, cached], cost, false)
    : counted([inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens], cost, true);
}

function counted(counts: unknown[], cost: unknown, inputHasCached: boolean): Usage | undefined {
  const [all = 0, output = 0, cacheRead = 0, cacheWrite = 0] = counts.map(countOf);
  const cached = cacheRead + cacheWrite;
  const input = inputHasCached && all >= cached ? all - cached : all;
  const usage = usageOf({ input, output, cacheRead, cacheWrite }, countOf(cost) || undefined);
  return usage.totalTokens ? usage : undefined;
}

/** The requests that a task showed in the editor. Until late 2025 only these had its tokens and times. */
export class Requests {
  readonly #all: Request[] = [];
  #taken = 0;

  add(row: JsonObject): void {
    const isApart = row.say === "subagent_usage" || row.say === "deleted_api_reqs";
    if (!isApart && row.say !== "api_req_started" && row.say !== "api_req_finished") return;
    const { tokensIn, tokensOut, cacheReads, cacheWrites, cost, apiProtocol } = jsonIn(row.text);
    // Only Kilo Code names a protocol, and it counts the cached tokens as input too.
    const usage = counted([tokensIn, tokensOut, cacheReads, cacheWrites], cost, apiProtocol !== undefined);
    const last = this.#all.at(-1);
    if (row.say === "api_req_finished" && last) last.usage = usage;
    else {
      // The row is made before the prompt or result joins the history.
      const index = typeof row.conversationHistoryIndex === "number" ? row.conversationHistoryIndex + 2 : undefined;
      this.#all.push({ ts: countOf(row.ts), index, ...modelIn(row), usage, isApart });
    }
  }

  /** When the next one was made. */
  get nextTime(): number | undefined {
    return this.#all[this.#taken]?.ts;
  }

  /** Those that were made up to the reply at this place and time. With neither to go by, up to the next with tokens. */
  takeUpTo(index: number | undefined, ts: number): Request[] {
    const taken: Request[] = [];
    for (let next = this.#all[this.#taken]; next; next = this.#all[++this.#taken]) {
      const isUsed = taken.some(({ usage, isApart }) => usage && !isApart);
      const isLater = next.index !== undefined && index !== undefined ? next.index > index : ts ? next.ts > ts : isUsed;
      if (isLater) break;
      taken.push(next);
    }
    return taken;
  }
}
