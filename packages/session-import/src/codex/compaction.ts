import { contentText } from "@baton/session-format";
import { injectedDraft, textBlock } from "../drafts.ts";
import { objectsOf, textOf } from "../loose-json.ts";
import type { Draft } from "../transcript.ts";
import { contentOf } from "./items.ts";
import type { RolloutItem } from "./rollout-item.ts";

const NO_SUMMARY = "Codex compacted the conversation here. Its summary is encrypted or was not recorded.";
/** About the 20,000 tokens of earlier prompts that Codex itself carries over. */
const CARRIED_CHARACTERS = 80_000;

/** The compaction, then the messages that Codex carried over it: for the model, not to be shown as turns again. */
export function compactionDrafts({ payload, time }: RolloutItem, prompts: string[], tokensBefore: number): Draft[] {
  const summary = textOf(payload.message)?.trim();
  const carried = Array.isArray(payload.replacement_history)
    ? objectsOf(payload.replacement_history).flatMap(({ role, content }) => {
        const text = role === "user" || role === "assistant" ? contentText(contentOf(content)) : "";
        return text && !(summary && text.trimEnd().endsWith(summary)) ? [`[${role}]\n${text}`] : [];
      })
    : latest(prompts).map((text) => `[user]\n${text}`);
  const compaction: Draft = {
    body: { type: "compaction", summary: summary || NO_SUMMARY, tokensBefore },
    timestamp: time,
  };
  if (carried.length === 0) return [compaction];
  const text = ["Messages kept from before the compaction:", ...carried].join("\n\n");
  return [compaction, injectedDraft([textBlock(text)], time, false)];
}

function latest(prompts: string[]): string[] {
  const kept: string[] = [];
  for (let at = prompts.length - 1, room = CARRIED_CHARACTERS; at >= 0 && room > 0; at--) {
    const text = (prompts[at] as string).slice(0, room);
    kept.push(text);
    room -= text.length + 10;
  }
  return kept.reverse();
}
