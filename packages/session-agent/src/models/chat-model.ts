import type { ModelRef } from "@baton/session-format";
import type { AssistantMessageEventStream, Context } from "@earendil-works/pi-ai";

/** What was seen of a request below the model library, which keeps only the words of an error. */
export interface Exchange {
  status?: number;
  retryAfterMs?: number;
  /** The system's code, such as ECONNREFUSED, if no response came. */
  networkError?: string;
  /** The proxy's host and port, if the request went through one. */
  proxy?: string;
  /** Why the proxy cannot be used or does not let the request through. */
  proxyRefusal?: string;
}

export type Env = Record<string, string | undefined>;

export const THINKING_LEVELS: readonly string[] = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];

export interface StreamOptions {
  thinkingLevel: string;
  sessionId: string;
  signal: AbortSignal;
  /** Filled in as the request goes. */
  exchange: Exchange;
}

/** A model that can be asked right now. */
export interface ChatModel {
  ref: ModelRef;
  /** In tokens. Undefined for a local server that was not given one. */
  contextWindow: number | undefined;
  defaultThinkingLevel: string;
  /** How to name the other end in an error. */
  server: string;
  /** The variable that the key comes from. */
  keyVariable: string;
  stream(context: Context, options: StreamOptions): Promise<AssistantMessageEventStream>;
}

export const modelName = ({ provider, modelId }: ModelRef): string => `${provider}/${modelId}`;

export function sameModel(one: ModelRef | undefined, other: ModelRef | undefined): boolean {
  return one?.provider === other?.provider && one?.modelId === other?.modelId;
}
