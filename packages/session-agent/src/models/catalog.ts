import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { ModelRef } from "@baton/session-format";
import type { Api, Model, Models, ThinkingLevel } from "@earendil-works/pi-ai";
import { registerLazyBedrockProvider } from "@earendil-works/pi-ai/lazy-bedrock-provider";
import { builtinModels } from "@earendil-works/pi-ai/providers/all";
import type { ChatModel, Env } from "./chat-model.ts";
import { watchedFetch } from "./watched-fetch.ts";

const URL_VARIABLES = new Map([
  ["anthropic", "ANTHROPIC_BASE_URL"],
  ["openai", "OPENAI_BASE_URL"],
]);

/** Each sends the AWS client to look for credentials, a search that ends at the cloud's metadata address. */
const CREDENTIAL_SEARCH = /^AWS_(PROFILE|CONTAINER_CREDENTIALS_\w+|WEB_IDENTITY_TOKEN_FILE)$/;

const refOf = (model: Model<Api>): ModelRef => ({ provider: model.provider, modelId: model.id });

/** pi-ai's built-in providers. Whether one has a key is read from `env` and local files, never from the network. */
export class Catalog {
  readonly #env: Env;
  readonly #models: Models;

  constructor(given: Env) {
    registerLazyBedrockProvider();
    const env = Object.fromEntries(Object.entries(given).filter(([name]) => !CREDENTIAL_SEARCH.test(name)));
    this.#env = env;
    this.#models = builtinModels({
      identity: { userAgent: { custom: "baton" } },
      authContext: {
        env: async (name) => env[name]?.trim() || undefined,
        fileExists: async (path) => existsSync(path.replace(/^~/, () => homedir())),
      },
    });
  }

  all(): ModelRef[] {
    return this.#models.getModels().map(refOf);
  }

  async available(): Promise<ModelRef[]> {
    // Every provider listens on this at once, and Node would print a warning at the eleventh.
    const { signal } = new AbortController();
    setMaxListeners(1000, signal);
    return (await this.#models.getAvailable(undefined, { signal })).map(refOf);
  }

  /** The variable to set for a provider, found by watching which ones it asks for. */
  async keyVariable(provider: string): Promise<string | undefined> {
    const asked: string[] = [];
    const authContext = { env: async (name: string) => void asked.push(name), fileExists: async () => false };
    await builtinModels({ authContext }).checkAuth(provider);
    return asked.find((name) => name.endsWith("_API_KEY")) ?? asked[0];
  }

  /** Undefined if the model is unknown or has no key. */
  async open(ref: ModelRef): Promise<ChatModel | undefined> {
    const known = this.#models.getModel(ref.provider, ref.modelId);
    const auth = known && (await this.#models.checkAuth(ref.provider));
    if (!known || !auth) return undefined;
    const baseUrl = this.#env[URL_VARIABLES.get(ref.provider) ?? ""];
    const model = baseUrl ? { ...known, baseUrl } : known;
    return {
      ref: refOf(model),
      contextWindow: model.contextWindow,
      defaultThinkingLevel: model.reasoning ? "medium" : "off",
      server: ref.provider,
      keyVariable: auth.source ?? "the key",
      stream: async (context, { thinkingLevel, sessionId, signal, exchange }) =>
        this.#models.streamSimple(model, context, {
          reasoning: thinkingLevel === "off" ? undefined : (thinkingLevel as ThinkingLevel),
          sessionId,
          signal,
          env: this.#env as Record<string, string>,
          fetch: model.api === "bedrock-converse-stream" ? undefined : watchedFetch(this.#env, exchange, "fetch"),
          // Each request carries the whole history, so the log alone decides what the model sees.
          transport: "sse",
          disableContinuation: true,
        }),
    };
  }
}
