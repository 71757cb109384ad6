import { NO_TIME, objectOf, textOf, timeOf } from "../loose-json.ts";
import { innerText } from "../tagged-text.ts";
import type { Reader } from "../transcript.ts";
import { ConversationBuilder } from "./conversation.ts";
import { readRollout, withEarlierHistory } from "./rollout.ts";
import { type RolloutItem, wordsOf } from "./rollout-item.ts";

export const readCodex: Reader = async (chunks, options) => {
  const own = await readRollout(chunks);
  const { meta, title, problems, lastTime } = own;
  if (!meta)
    problems.push({ kind: "damaged-header", line: 1, message: "the session's metadata is damaged or missing" });
  const { id, timestamp, cwd, source, model_provider, forked_from_id, ...rest } = meta ?? {};
  const { subagent } = objectOf(source);
  // What a subagent inherits is its parent's conversation, and is shown there.
  const items = subagent === undefined ? await withEarlierHistory(own, options.rollout) : own.items;
  const started = timeOf(timestamp) ?? items[0]?.time ?? lastTime ?? NO_TIME;
  const instructions =
    textOf(objectOf(rest.base_instructions).text) ?? textOf(rest.base_instructions ?? rest.instructions);
  const opening: RolloutItem[] = instructions ? [{ kind: "meta", payload: { instructions }, time: started }] : [];
  const builder = new ConversationBuilder(textOf(model_provider) ?? "openai");
  return {
    ...builder.build([...opening, ...items]),
    id: textOf(id),
    timestamp: started,
    cwd: textOf(cwd) ?? cwdInConversation(items) ?? "",
    title,
    parentSession: textOf(forked_from_id) ?? textOf(objectOf(objectOf(subagent).thread_spawn).parent_thread_id),
    isSubagent: subagent !== undefined,
    spawned: builder.spawned,
    problems,
  };
};

function cwdInConversation(items: RolloutItem[]): string | undefined {
  for (const item of items) {
    const context = item.kind === "input" ? (innerText(wordsOf(item), "environment_context") ?? "") : "";
    const named = /<cwd>([^<]*)<\/cwd>|^\s*Current working directory: (.+)/m.exec(context.slice(0, 5000));
    const cwd = item.kind === "settings" ? textOf(item.payload.cwd) : (named?.[1] ?? named?.[2]);
    if (cwd) return cwd.trim();
  }
  return undefined;
}
