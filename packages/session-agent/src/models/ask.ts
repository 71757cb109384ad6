import { setTimeout as sleep } from "node:timers/promises";
import type { AssistantMessage, Context } from "@earendil-works/pi-ai";
import type { Activity, Emit } from "../events.ts";
import type { ChatModel } from "./chat-model.ts";
import { describeFailure, type Exchange, watchedFetch } from "./failure.ts";

const RETRIES = 3;
const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 60_000;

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
    if (message.stopReason !== "error") return { message, overflow: false };
    if (signal.aborted) return aborted(message);

    const [{ isContextOverflow }, { isRetryableAssistantError }] = await Promise.all([
      import("@earendil-works/pi-ai/utils/overflow"),
      import("@earendil-works/pi-ai/utils/retry"),
    ]);
    const { status = 0, retryAfterMs } = exchange;
    const { cause, wayOut } = describeFailure(model, message.errorMessage ?? "", exchange);
    const overflow = status === 413 || isContextOverflow(message);
    const refused = status >= 400 && status < 500 && status !== 408 && status !== 429;
    const passing = !overflow && !refused && (status >= 500 || isRetryableAssistantError(message));
    const delay = retryAfterMs ?? FIRST_DELAY_MS * 2 ** retry;
    if (!passing || retry === RETRIES || delay > LONGEST_DELAY_MS) {
      return { message: { ...message, errorMessage: cause }, overflow, error: `${cause}\n${wayOut}` };
    }
    emit({ type: "activity", activity: "retry" });
    emit({
      type: "notice",
      level: "warning",
      message: `${cause} (retry ${retry + 1} of ${RETRIES} in ${delay / 1000} s)`,
    });
    await sleep(delay, undefined, { signal }).catch(() => {});
    if (signal.aborted) return aborted(message);
  }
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
  const watch = (send: typeof fetch): typeof fetch => watchedFetch(send, exchange);
  const stream = await model.stream(context, { thinkingLevel, sessionId, signal: own, watch });
  for await (const event of stream) {
    if (activity !== "model") continue;
    if (event.type === "text_delta") emit({ type: "text", delta: event.delta });
    if (event.type === "thinking_delta") emit({ type: "thinking", delta: event.delta });
  }
  return stream.result();
}
