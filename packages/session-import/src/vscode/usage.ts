import type { JsonObject, Usage } from "@baton/session-format";
import { usageOf } from "../bodies.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { metadataOf } from "./rounds.ts";

const COPILOT = "github-copilot";

export function modelOf(request: JsonObject): { provider: string; model: string } {
  const [, vendor, chosen = ""] = /^(?:([^/]+)\/)?(.*)/.exec(textOf(request.modelId) ?? "") ?? [];
  // With "auto", older versions name the model only under the reply: "Claude Haiku 4.5 • 1x".
  const label = /^([^•(]+)[^•]*•/.exec(textOf(objectOf(request.result).details) ?? "")?.[1];
  const shown = label?.trim().toLowerCase().replace(/\s+/g, "-");
  return {
    provider: !vendor || vendor.startsWith("copilot") ? COPILOT : vendor,
    model: textOf(metadataOf(request).resolvedModel) ?? (chosen && chosen !== "auto" ? chosen : (shown ?? chosen)),
  };
}

/** All that is recorded of a request's tokens. Without totals by model, the input is that of its last reply alone. */
export function usageIn(request: JsonObject, replies: number): Usage {
  const requests = replies > 1 ? replies : undefined;
  const parts = objectsOf(request.modelTotals).map(({ model, inputTokens, cachedTokens, outputTokens }) => ({
    model: textOf(model),
    input: Math.max(0, countOf(inputTokens) - countOf(cachedTokens)),
    cacheRead: countOf(cachedTokens),
    output: countOf(outputTokens),
    requests,
  }));
  const sum = (count: "input" | "cacheRead" | "output"): number => parts.reduce((all, part) => all + part[count], 0);
  if (parts.length > 0)
    return { ...usageOf({ input: sum("input"), cacheRead: sum("cacheRead"), output: sum("output"), requests }), parts };

  const [metadata, usage] = [metadataOf(request), objectOf(objectOf(request.result).usage)];
  return usageOf({
    input: countOf(request.promptTokens ?? usage.promptTokens ?? metadata.promptTokens),
    output: countOf(request.completionTokens ?? usage.completionTokens ?? metadata.outputTokens),
  });
}
