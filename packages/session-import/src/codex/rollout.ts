import type { JsonObject, Problem } from "@baton/session-format";
import { NO_TIME, objectOf, textOf, timeOf } from "../loose-json.ts";
import type { Chunks, ImportOptions } from "../reader-input.ts";
import { losesText, readRecords, unknownRecord } from "../records.ts";
import { type RolloutItem, rolloutItem } from "./rollout-item.ts";

/** One Codex file. */
export interface Rollout {
  meta?: JsonObject;
  title?: string;
  lastTime?: string;
  items: RolloutItem[];
  problems: Problem[];
}

/** Takes the records whose ordinal is below `end`. */
export async function readRollout(chunks: Chunks, end = Number.POSITIVE_INFINITY): Promise<Rollout> {
  const rollout: Rollout = { items: [], problems: [] };
  let ordinal = -1;
  let endLine = Number.POSITIVE_INFINITY;
  const damage = await readRecords(chunks, {
    isTopLevel: (record) =>
      "payload" in record || "record_type" in record || (!rollout.meta?.cwd && isBareItem(record)),
    onRecord(record, line) {
      ordinal = typeof record.ordinal === "number" ? record.ordinal : ordinal + 1;
      const time = timeOf(record.timestamp) ?? rollout.lastTime;
      const item = rolloutItem(record, time ?? NO_TIME);
      // A fork copies its parent's metadata too; the first identifies the file.
      if (item.kind === "meta") rollout.meta ??= item.payload;
      if (ordinal + 1 >= end) endLine = Math.min(endLine, line);
      if (ordinal >= end || item.kind === "meta") return;
      rollout.lastTime = time;
      if (item.kind === "unknown")
        rollout.problems.push(unknownRecord(objectOf(record.payload).type ?? record.type, line));
      if (item.kind === "name") rollout.title = textOf(item.payload.thread_name) ?? rollout.title;
      else if (item.kind !== "ignored") rollout.items.push(item);
    },
  });
  return { ...rollout, problems: [...damage.filter(({ line }) => line <= endLine), ...rollout.problems] };
}

const isBareItem = (record: JsonObject): boolean =>
  "call_id" in record || "role" in record || record.type === "reasoning";

/** A newer fork, or a reverted thread, holds only its own records and names the file with those before them. */
export async function withEarlierHistory(own: Rollout, open: ImportOptions["rollout"]): Promise<RolloutItem[]> {
  const parts = [own.items];
  const seen = new Set<string>();
  const report = (kind: Problem["kind"], state: string): number =>
    own.problems.push({ kind, line: 1, message: `the history before this point is in another Codex file, ${state}` });

  for (let base = own.meta?.history_base; base; ) {
    const { thread_id, end_ordinal_exclusive: end } = objectOf(base);
    const id = textOf(thread_id) ?? "";
    const chunks = id && !seen.has(id) && typeof end === "number" && open?.(id);
    seen.add(id);
    const earlier = chunks && (await readRollout(chunks, end).catch(() => undefined));
    if (!earlier) {
      report("missing-parent", chunks ? "which is unreadable" : "which was not found");
      break;
    }
    if (earlier.problems.some(losesText)) report("unreadable-line", "which is partly unreadable");
    parts.push(earlier.items);
    base = earlier.meta?.history_base;
  }
  return parts.reverse().flat();
}
