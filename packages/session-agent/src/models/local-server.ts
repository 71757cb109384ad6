import type { Model, ThinkingLevel } from "@earendil-works/pi-ai";
import { SessionAgentError } from "../errors.ts";
import type { ChatModel, Env } from "./chat-model.ts";
import { watchedFetch } from "./watched-fetch.ts";

export const LOCAL_PROVIDER = "local";
const KEY_VARIABLE = "BATON_API_KEY";

export interface LocalServer {
  baseUrl: string;
  model: string;
  contextWindow?: number;
}

/** A model on an OpenAI-compatible chat-completions server. */
export function localModel({ baseUrl, model: id, contextWindow }: LocalServer, env: Env): ChatModel {
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new SessionAgentError("invalid-url", `Not an http(s) URL: ${baseUrl}\nTry http://localhost:11434/v1`);
  }
  const url = new URL(baseUrl);
  const model: Model<"openai-completions"> = {
    id,
    name: id,
    api: "openai-completions",
    provider: LOCAL_PROVIDER,
    baseUrl: baseUrl.replace(/(\/chat\/completions)?\/*$/, ""),
    reasoning: true,
    // A server without vision refuses every request that holds an image, which would end the session for good.
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: contextWindow ?? 0,
    maxTokens: 0,
    compat: { supportsStore: false, supportsDeveloperRole: false },
  };
  const apiKey = env[KEY_VARIABLE] || "none";
  // The OpenAI client adds headers from OPENAI_* variables, which are no business of this server.
  const headers = { "content-type": "application/json", authorization: `Bearer ${apiKey}`, "user-agent": "baton" };
  return {
    ref: { provider: LOCAL_PROVIDER, modelId: id },
    contextWindow,
    defaultThinkingLevel: "off",
    server: url.origin + url.pathname.replace(/\/$/, ""),
    keyVariable: KEY_VARIABLE,
    async stream(context, { thinkingLevel, signal, exchange }) {
      const [{ stream }, { normalizeContext }] = await Promise.all([
        import("@earendil-works/pi-ai/api/openai-completions"),
        import("@earendil-works/pi-ai/utils/transcript"),
      ]);
      return stream(model, normalizeContext(context), {
        apiKey,
        signal,
        reasoningEffort: thinkingLevel === "off" ? undefined : (thinkingLevel as ThinkingLevel),
        fetch: (input, init) => watchedFetch(env, exchange, "post")(input, { ...init, headers }),
      });
    },
  };
}
