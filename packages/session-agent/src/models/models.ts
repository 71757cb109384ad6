import type { ModelRef } from "@baton/session-format";
import { SessionAgentError } from "../errors.ts";
import type { Catalog } from "./catalog.ts";
import { type ChatModel, type Env, modelName, sameModel } from "./chat-model.ts";
import { LOCAL_PROVIDER, type LocalServer, localModel } from "./local-server.ts";

/** What a key gives when no model was ever chosen. Credentials that people hold for other ends, like AWS's, give none. */
export const FIRST_CHOICES: readonly ModelRef[] = [
  { provider: "anthropic", modelId: "claude-sonnet-5-5" },
  { provider: "openai", modelId: "gpt-6.2-sol" },
  { provider: "google", modelId: "gemini-4-argon" },
  { provider: "xai", modelId: "grok-4.7" },
  { provider: "deepseek", modelId: "deepseek-v4-pro" },
  { provider: "mistral", modelId: "mistral-medium-latest" },
  { provider: "groq", modelId: "openai/gpt-oss-120b" },
  { provider: "openrouter", modelId: "anthropic/claude-sonnet-5.5" },
];

/** Every provider's credentials are in a variable named like this. Without one the catalogue need not load. */
const CREDENTIAL = /_API_KEY$|_TOKEN$|^(AWS|GOOGLE|ANTHROPIC)_/;

export interface ModelsOptions {
  env: Env;
  localServer?: LocalServer;
}

/** The models that can be used: pi-ai's providers that have a key in `env`, and a local server. */
export class Models {
  readonly local: ModelRef | undefined;
  readonly #env: Env;
  readonly #local: ChatModel | undefined;
  readonly #mayHaveKey: boolean;
  #loading: Promise<Catalog> | undefined;

  constructor({ env, localServer }: ModelsOptions) {
    this.#env = env;
    this.#local = localServer && localModel(localServer, env);
    this.local = this.#local?.ref;
    this.#mayHaveKey = Object.keys(env).some((name) => CREDENTIAL.test(name));
  }

  async available(): Promise<ModelRef[]> {
    const hosted = this.#mayHaveKey ? await (await this.#catalog()).available() : [];
    return this.local ? [this.local, ...hosted] : hosted;
  }

  /** The available model called `provider/id`, or just `id`. Throws with the cause if there is none. */
  async find(name: string): Promise<ModelRef> {
    if (this.local && (name === this.local.modelId || name === modelName(this.local))) return this.local;
    const catalog = await this.#catalog();
    const all = catalog.all();
    const rank = (ref: ModelRef): number => (FIRST_CHOICES.some(({ provider }) => provider === ref.provider) ? 0 : 1);
    const exact = all.filter((ref) => modelName(ref) === name);
    // `openai/x` is also an id at gateways. Naming a provider must never send the session to another one.
    const matches = exact.length ? exact : all.filter((ref) => ref.modelId === name).sort((a, b) => rank(a) - rank(b));
    for (const ref of matches) if (await catalog.open(ref)) return ref;
    const [wanted] = matches;
    if (!wanted) throw unknownModel(name, await this.available(), all);
    const variable = await catalog.keyVariable(wanted.provider);
    const wayOut = variable ? `Set ${variable}` : "It needs a login, which Baton does not have; choose another";
    throw new SessionAgentError("no-key", `No key for ${modelName(wanted)}. ${wayOut}.`);
  }

  /** What to tell a user whose session has no model. */
  async setUpAdvice(): Promise<string> {
    const [example] = await this.available();
    const wayOut = example
      ? `Choose one with /model or --model, such as ${modelName(example)}.`
      : "Set a provider's key, such as ANTHROPIC_API_KEY or OPENAI_API_KEY, or start with --base-url URL --model NAME.";
    return `No model is set up.\n${wayOut}`;
  }

  /** @internal Undefined if the model is unknown or has no key. */
  async open(ref: ModelRef): Promise<ChatModel | undefined> {
    if (ref.provider === LOCAL_PROVIDER) return sameModel(ref, this.local) ? this.#local : undefined;
    return this.#mayHaveKey ? (await this.#catalog()).open(ref) : undefined;
  }

  /** @internal The local server, else `preferred`, else the first choice that has a key. */
  async openDefault(preferred: ModelRef | undefined): Promise<ChatModel | undefined> {
    for (const ref of [this.local, preferred, ...FIRST_CHOICES]) {
      const model = ref && (await this.open(ref));
      if (model) return model;
    }
    return undefined;
  }

  #catalog(): Promise<Catalog> {
    this.#loading ??= import("./catalog.ts").then(({ Catalog }) => new Catalog(this.#env));
    return this.#loading;
  }
}

function unknownModel(name: string, available: ModelRef[], all: ModelRef[]): SessionAgentError {
  const similar = (refs: ModelRef[]): string[] =>
    refs.map(modelName).filter((other) => other.toLowerCase().includes(name.toLowerCase()));
  const names = [...new Set([...similar(available), ...similar(all)])].slice(0, 3);
  const wayOut = names.length
    ? `Did you mean ${names.join(", ")}?`
    : "/model lists those that have a key; for a local server pass --base-url URL --model NAME.";
  return new SessionAgentError("unknown-model", `Unknown model: ${name}\n${wayOut}`);
}

export async function noModelError(models: Models): Promise<SessionAgentError> {
  return new SessionAgentError("no-model", await models.setUpAdvice());
}
