import type { JsonObject, NewEntry, Usage } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { draftOf } from "../drafts.ts";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { Place, Step } from "../transcript.ts";

/** A reply names its model, and not who served it. */
export const PROVIDER = "qwen";
/** `<session>#<subagent>#<round>`. Older versions tell a subagent's request by nothing else. */
const SUBAGENT_PROMPT = /#[^#]+#/;

/** The output count includes the thinking, except from Google. Only the total tells which. */
function usageFrom(counts: unknown[]): Usage {
  const [prompt = 0, cacheRead = 0, said = 0, thought = 0, total = 0] = counts.map(countOf);
  const output = said + Math.min(thought, Math.max(total - prompt - said, 0));
  return usageOf({ input: Math.max(prompt - cacheRead, 0), output, cacheRead });
}

export function usageIn(reply: JsonObject): Usage {
  const counts = objectOf(reply.usageMetadata);
  const names = ["prompt", "cachedContent", "candidates", "thoughts", "total"];
  return usageFrom(names.map((name) => counts[`${name}TokenCount`]));
}

const keyOf = ({ input, cacheRead = 0, output }: Usage): string => `${input + cacheRead} ${output}`;

/**
 * Every request is logged as an event, just before its reply. Those with no reply in the file count too: a subagent's,
 * and those for memory, titles and compression.
 */
export class Requests {
  readonly #unanswered = new Map<string, Step[]>();
  readonly #ofSubagents = new Set<string>();

  /** Puts the request's tokens in `step`, until a reply claims them. */
  add(event: JsonObject, place: Place, step: Step): void {
    const names = ["input", "cached_content", "output", "thoughts", "total"];
    const usage = usageFrom(names.map((name) => event[`${name}_token_count`]));
    if (usage.totalTokens === 0) return;
    const kind = textOf(event.subagent_name);
    const model = textOf(event.model) ?? "";
    const body: NewEntry = { type: "usage", kind: kind ?? "request", provider: PROVIDER, model, usage };
    step.drafts.push(draftOf(place, body));
    const key = keyOf(usage);
    if (kind || SUBAGENT_PROMPT.test(textOf(event.prompt_id) ?? "")) this.#ofSubagents.add(key);
    else if (!this.#unanswered.get(key)?.push(step)) this.#unanswered.set(key, [step]);
  }

  claim(reply: JsonObject): void {
    this.#unanswered
      .get(keyOf(usageIn(reply)))
      ?.pop()
      ?.drafts.shift();
  }

  /** Whether the tokens of a subagent's reply are counted here, where they have their model's name. */
  counts(reply: JsonObject): boolean {
    return this.#ofSubagents.has(keyOf(usageIn(reply)));
  }
}
