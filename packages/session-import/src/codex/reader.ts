import type { JsonObject, Problem } from "@baton/session-format";
import { NO_TIME, objectOf, textOf, timeOf } from "../loose-json.ts";
import { readRecords, unknownRecord } from "../records.ts";
import { innerText } from "../tagged-text.ts";
import type { Reader } from "../transcript.ts";
import { ConversationBuilder } from "./conversation.ts";
import { type RolloutItem, rolloutItem, wordsOf } from "./rollout-item.ts";

export const readCodex: Reader = async (chunks) => {
  const items: RolloutItem[] = [];
  const problems: Problem[] = [];
  let meta: JsonObject | undefined;
  let time: string | undefined;
  let title: string | undefined;
  let firstLine: number | undefined;

  const damage = await readRecords(chunks, {
    isTopLevel: (record) => "payload" in record || "record_type" in record || (!meta?.cwd && isBareItem(record)),
    onRecord(record, line) {
      firstLine ??= line;
      time = timeOf(record.timestamp) ?? time;
      const item = rolloutItem(record, time ?? NO_TIME);
      if (item.kind === "unknown") problems.push(unknownRecord(objectOf(record.payload).type ?? record.type, line));
      // A fork copies its parent's metadata too; the first identifies the file.
      if (item.kind === "meta") meta ??= item.payload;
      else if (item.kind === "name") title = textOf(item.payload.thread_name) ?? title;
      else if (item.kind !== "ignored") items.push(item);
    },
  });

  if (!meta)
    problems.push({ kind: "damaged-header", line: 1, message: "the session's metadata is damaged or missing" });
  const { id, timestamp, cwd, source, model_provider, forked_from_id, history_base, ...rest } = meta ?? {};
  if (history_base) {
    const message = "the history before this point is in another Codex file";
    problems.push({ kind: "missing-parent", line: firstLine ?? 1, message });
  }
  const started = timeOf(timestamp) ?? items[0]?.time ?? time ?? NO_TIME;
  const instructions =
    textOf(objectOf(rest.base_instructions).text) ?? textOf(rest.base_instructions ?? rest.instructions);
  const opening: RolloutItem[] = instructions ? [{ kind: "meta", payload: { instructions }, time: started }] : [];
  const builder = new ConversationBuilder(textOf(model_provider) ?? "openai");
  const { subagent } = objectOf(source);
  return {
    ...builder.build([...opening, ...items]),
    id: textOf(id),
    timestamp: started,
    cwd: textOf(cwd) ?? cwdInConversation(items) ?? "",
    title,
    parentSession: textOf(forked_from_id) ?? textOf(objectOf(objectOf(subagent).thread_spawn).parent_thread_id),
    isSubagent: subagent !== undefined,
    spawned: builder.spawned,
    problems: [...damage, ...problems],
  };
};

const isBareItem = (record: JsonObject): boolean =>
  "call_id" in record || "role" in record || record.type === "reasoning";

function cwdInConversation(items: RolloutItem[]): string | undefined {
  for (const item of items) {
    const context = item.kind === "input" ? (innerText(wordsOf(item), "environment_context") ?? "") : "";
    const named = /<cwd>([^<]*)<\/cwd>|^\s*Current working directory: (.+)/m.exec(context.slice(0, 5000));
    const cwd = item.kind === "settings" ? textOf(item.payload.cwd) : (named?.[1] ?? named?.[2]);
    if (cwd) return cwd.trim();
  }
  return undefined;
}
