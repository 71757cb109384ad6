import { chargesOf, type Entry, type SessionHeader } from "@baton/session-format";
import type { FactCollector, FactRow } from "./fact-collector.ts";
import { fingerprint } from "./fingerprint.ts";

/** Local servers and proxies give ids such as `chatcmpl-7`, and give them again. */
const SHORTEST_UNIQUE_ID = 16;

/**
 * A row for each request. Two columns tell a repeat in another file: `response`, from the provider's id, and for files
 * without one `likeness`, from what a copy leaves unchanged.
 */
export function collectCharges(header: SessionHeader): FactCollector {
  const rows: FactRow[] = [];
  return {
    add({ entry, position }) {
      for (const [part, charge] of chargesOf(entry).entries()) {
        const {
          provider,
          model,
          input,
          output,
          cacheRead,
          cacheWrite,
          cacheWrite1h,
          cost = null,
          tier = null,
        } = charge;
        const time = charge.time || Date.parse(header.timestamp) || 0;
        const request = `${model} ${input} ${cacheRead} ${cacheWrite}`;
        const { responseId: id, start } = replyIn(entry);
        const response = id ? fingerprint(`${part} ${id.length < SHORTEST_UNIQUE_ID ? `${id} ${request}` : id}`) : null;
        const likeness = fingerprint(`${time} ${request} ${output} ${start}`);
        const tokens = [input, output, cacheRead, cacheWrite, cacheWrite1h];
        const prompt = charge.promptTokens ?? input + cacheRead + cacheWrite;
        rows.push([position, response, likeness, provider, model, time, ...tokens, cost, tier, prompt]);
      }
    },
    finish: () => rows,
  };
}

function replyIn(entry: Entry): { responseId?: string; start: string } {
  if (entry.type !== "message" || entry.message.role !== "assistant") return { start: "" };
  const { responseId, content } = entry.message;
  const last = content.at(-1);
  return {
    responseId,
    start: last?.type === "toolCall" ? last.id : last?.type === "text" ? last.text.slice(0, 40) : "",
  };
}
