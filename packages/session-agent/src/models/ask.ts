import { setTimeout as sleep } from "node:timers/promises";
import type { AssistantMessage, Context } from "@earendil-works/pi-ai";
import type { Activity, Emit } from "../events.ts";
import type { ChatModel, Exchange } from "./chat-model.ts";
import { describeFailure } from "./failure.ts";

/** With the delay doubling, half a minute in all. */
const RETRIES = 5;
/** Nothing listens at that address, which is more often a server not started than one that is about to be back. */
const RETRIES_IF_REFUSED = 2;
const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 60_000;
/** A reply that used more than this and shows nothing spent it on reasoning that the provider hides. */
const FEW_TOKENS = 64;

export interface AskOptions {
  thinkingLevel: string;
  sessionId: string;
  signal: AbortSignal;
  /** Only the text of a `model` request is streamed to `emit`. */
  activity: Extract<Activity, "model" | "compaction">;
  emit: Emit;
}

export interface Answer {
  message: AssistantMessage;
  /** The request was too large for the model. */
  overflow: boolean;
  /** The cause and the way out, if the request failed. */
  error?: string;
}

/** One reply. Passing failures are retried, which is safe because no tool runs before a reply is complete. */
export async function ask(model: ChatModel, context: Context, options: AskOptions): Promise<Answer> {
  const { signal, emit } = options;
  for (let retry = 0; ; retry++) {
    const exchange: Exchange = {};
    const message = await streamReply(model, context, options, exchange);
    if (message.stopReason === "length" && !hasAnswer(message)) return cutBeforeAnswer(message);
    if (message.stopReason !== "error") return { message, overflow: false };
    if (signal.aborted) return aborted(message);

    const [{ isContextOverflow }, { isRetryableAssistantError }] = await Promise.all([
      import("@earendil-works/pi-ai/utils/overflow"),
      import("@earendil-works/pi-ai/utils/retry"),
    ]);
    const failure = describeFailure(model, message.errorMessage ?? "", exchange);
    const { cause, wayOut, passing = isRetryableAssistantError(message) } = failure;
    const overflow = exchange.status === 413 || isContextOverflow(message);
    const retries = exchange.networkError === "ECONNREFUSED" ? RETRIES_IF_REFUSED : RETRIES;
    const delay = exchange.retryAfterMs ?? FIRST_DELAY_MS * 2 ** retry;
    if (overflow || !passing || retry >= retries || delay > LONGEST_DELAY_MS) {
      return { message: { ...message, errorMessage: cause }, overflow, error: `${cause}\n${wayOut}` };
    }
    emit({ type: "activity", activity: "retry" });
    emit({
      type: "notice",
      level: "warning",
      message: `${cause} (retry ${retry + 1} of ${retries} in ${Math.round(delay) / 1000} s)`,
    });
    await sleep(delay, undefined, { signal }).catch(() => {});
    if (signal.aborted) return aborted(message);
  }
}

function hasAnswer({ content }: AssistantMessage): boolean {
  return content.some((block) => block.type === "toolCall" || (block.type === "text" && /\S/.test(block.text)));
}

/** Some servers take a request that fills the window, and then have no room to say anything. */
function cutBeforeAnswer(message: AssistantMessage): Answer {
  const overflow = message.usage.output <= FEW_TOKENS;
  const cause = overflow ? "The context left no room for a reply" : "The model reached its length limit while thinking";
  const error = `${cause}\nThe prompt is saved. Lower /thinking or run /compact, then send any message.`;
  return { message: { ...message, stopReason: "error", errorMessage: cause }, overflow, error };
}

function aborted(message: AssistantMessage): Answer {
  return { message: { ...message, stopReason: "aborted" }, overflow: false };
}

async function streamReply(
  model: ChatModel,
  context: Context,
  { thinkingLevel, sessionId, signal, activity, emit }: AskOptions,
  exchange: Exchange,
): Promise<AssistantMessage> {
  emit({ type: "activity", activity });
  // Clients leave their listeners on the signal, and Node prints a warning at the eleventh.
  const own = AbortSignal.any([signal]);
  const stream = await model.stream(context, { thinkingLevel, sessionId, signal: own, exchange });
  for await (const event of stream) {
    if (activity !== "model") continue;
    if (event.type === "text_delta") emit({ type: "text", delta: event.delta });
    if (event.type === "thinking_delta") emit({ type: "thinking", delta: event.delta });
  }
  return stream.result();
}
