import { BYTES_PER_TOKEN, contentText, type Message, type Usage } from "@baton/session-format";
import { SessionAgentError } from "../errors.ts";
import { type AskOptions, ask } from "../models/ask.ts";
import type { ChatModel } from "../models/chat-model.ts";
import { excerpts, shorten } from "./excerpts.ts";

const SYSTEM_PROMPT = `You summarise a coding session so that an agent can carry on from the summary alone.
Do not answer or continue the conversation. Write short sections: the user's goals and constraints; what is done;
what is under way; decisions and their reasons; next steps. Keep paths, names, commands and error messages exact.`;

/** How often the parts are halved when the model finds them too large after all. */
const MAX_HALVINGS = 4;

export interface SummaryRequest extends Omit<AskOptions, "activity" | "thinkingLevel"> {
  model: ChatModel;
  contextWindow: number;
  instructions: string | undefined;
}

export interface Summary {
  text: string;
  usage: Usage;
  skimmed: number;
}

/** Summarises a history of any size, part by part, each request refining the summary so far. Undefined if aborted. */
export async function summarise(messages: readonly Message[], request: SummaryRequest): Promise<Summary | undefined> {
  const { model, instructions } = request;
  const earlier = messages.find((message) => message.role === "compactionSummary")?.summary ?? "";
  const rest = messages.filter((message) => message.role !== "compactionSummary");
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0 };
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };

  sizes: for (let halvings = 0; ; halvings++) {
    // Half the window for the part, a quarter for the summary so far, the rest for the answer.
    const partBytes = Math.max(2000, (request.contextWindow * BYTES_PER_TOKEN) / 2 ** (halvings + 1));
    const { parts, skimmed } = excerpts(rest, partBytes);
    let text = earlier;
    for (const part of parts) {
      const prompt = [
        text && `<summary-so-far>\n${shorten(text, partBytes / 2)}\n</summary-so-far>`,
        `<conversation>\n${part}\n</conversation>`,
        text ? "Write one summary that covers both." : "Write the summary.",
        instructions && `The user adds: ${instructions}`,
      ];
      const content = prompt.filter(Boolean).join("\n\n");
      const context = { systemPrompt: SYSTEM_PROMPT, messages: [{ role: "user" as const, content, timestamp: 0 }] };
      const answer = await ask(model, context, { ...request, activity: "compaction", thinkingLevel: "off" });
      const { message, error } = answer;
      if (message.stopReason === "aborted") return undefined;
      if (answer.overflow && halvings < MAX_HALVINGS) continue sizes;
      text = contentText(message.content).trim();
      if (error || !text) {
        const cause = message.errorMessage ?? "the model wrote no summary";
        throw new SessionAgentError("compaction-failed", `Compaction failed: ${cause}\nThe history is unchanged.`);
      }
      for (const key of Object.keys(usage) as (keyof typeof usage)[]) usage[key] += message.usage[key];
      for (const key of Object.keys(cost) as (keyof typeof cost)[]) cost[key] += message.usage.cost[key];
    }
    return { text, usage: { ...usage, cost }, skimmed };
  }
}
