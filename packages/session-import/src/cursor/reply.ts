import type { MessageOf, NewEntry } from "@baton/session-format";
import { messageBody, usageOf } from "../bodies.ts";

export const PROVIDER = "cursor";

export interface Reply {
  content: MessageOf<"assistant">["content"];
  model: string;
  /** Tokens, which Cursor records for few replies. */
  input: number;
  output: number;
  id?: string;
}

export function replyBody({ content, model, input, output, id }: Reply): NewEntry {
  const stopReason = content.some(({ type }) => type === "toolCall") ? "toolUse" : "stop";
  const usage = usageOf({ input, output });
  return messageBody({ role: "assistant", content, provider: PROVIDER, model, responseId: id, usage, stopReason });
}
