import { contentText, type Entry, type JsonObject, type NewEntry, promptText } from "@baton/session-format";
import { injectedBody, textBlock } from "../bodies.ts";
import { objectsOf, textOf } from "../loose-json.ts";
import type { Step } from "../transcript.ts";
import { contentOf } from "./items.ts";
import { payloadOf } from "./rollout-item.ts";

const NO_SUMMARY = "Codex compacted the conversation here. Its summary is encrypted or was not recorded.";
/** About the 20,000 tokens of earlier prompts that Codex itself carries over. */
const CARRIED_CHARACTERS = 80_000;

/**
 * The compaction, then the messages that Codex carried over it: for the model, not to be shown as turns again.
 * `prompts` are carried if the record does not say what was.
 */
export const compactionBodies =
  (prompts: string[], tokensBefore: number) =>
  (record: JsonObject): NewEntry[] => {
    const payload = payloadOf(record);
    const summary = textOf(payload.message)?.trim();
    const carried = Array.isArray(payload.replacement_history)
      ? objectsOf(payload.replacement_history).flatMap(({ role, content }) => {
          const text = role === "user" || role === "assistant" ? contentText(contentOf(content)) : "";
          return text && !(summary && text.trimEnd().endsWith(summary)) ? [`[${role}]\n${text}`] : [];
        })
      : prompts.map((text) => `[user]\n${text}`);
    const compaction: NewEntry = { type: "compaction", summary: summary || NO_SUMMARY, tokensBefore };
    if (carried.length === 0) return [compaction];
    const text = ["Messages kept from before the compaction:", ...carried].join("\n\n");
    return [compaction, injectedBody([textBlock(text)], { display: false })];
  };

/** The texts of as many of the latest prompts as Codex carries over. */
export function latestPrompts(prompts: Step[]): string[] {
  const kept: string[] = [];
  for (let at = prompts.length - 1, room = CARRIED_CHARACTERS; at >= 0 && room > 0; at--) {
    const text = (promptText(prompts[at]?.drafts[0]?.body() as Entry) ?? "").slice(0, room);
    kept.push(text);
    room -= text.length + 10;
  }
  return kept.reverse();
}
