import type { ModelRef } from "@baton/session-format";
import type { AssistantMessageEventStream, Context } from "@earendil-works/pi-ai";

export type Env = Record<string, string | undefined>;

export const THINKING_LEVELS: readonly string[] = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];

export interface StreamOptions {
  thinkingLevel: string;
  sessionId: string;
  signal: AbortSignal;
  /** Wraps what sends the request, so that the caller sees the status and headers of a refusal. */
  watch(send: typeof fetch): typeof fetch;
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
