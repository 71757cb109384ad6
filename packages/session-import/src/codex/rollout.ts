import type { JsonObject, Problem } from "@baton/session-format";
import { countOf, objectOf, textOf } from "../loose-json.ts";
import type { Chunks } from "../reader-input.ts";
import { losesText, readRecords, reportUnknown } from "../records.ts";
import type { Findings, ReaderOptions } from "../transcript.ts";
import { ForkCopy } from "./fork-copy.ts";
import { type RolloutItem, rolloutItem, skimIgnored } from "./rollout-item.ts";

export interface RolloutSink {
  take(item: RolloutItem): void;
  /** The items between this call and that of the function it returns were reverted. */
  startUndone(): () => void;
}

/** A file that the session's own goes on from. */
interface Base {
  /** The ordinal of its first record that is not part of the session. */
  end: number;
  threadId: unknown;
  /** The files that are being read, against a loop. */
  seen: Set<string>;
}

export interface Rollout extends Findings {
  meta: JsonObject | undefined;
}

/** Hands over the items of one Codex file, after those of the files whose history it continues. */
export async function readRollout(
  chunks: Chunks,
  options: ReaderOptions,
  sink: RolloutSink,
  known?: { meta: JsonObject } | { base: Base },
): Promise<Rollout> {
  const base = known && "base" in known ? known.base : undefined;
  let meta = known && "meta" in known ? known.meta : undefined;
  let copy: ForkCopy | undefined;
  /** Items wait here while the history before them is still to be read. */
  let waiting: RolloutItem[] | undefined;
  let endUndone: (() => void) | undefined;
  let endLine = Number.POSITIVE_INFINITY;
  let ordinal = (options.from?.position.ordinal ?? 0) - 1;
  const aboutBase: Problem[] = [];

  function pass(item: RolloutItem): void {
    if (base && item.source.line > endLine) endUndone ??= sink.startUndone();
    sink.take(item);
  }

  function take(item: RolloutItem, findings: Findings): void {
    const { kind, record, source } = item;
    ordinal = typeof record.ordinal === "number" ? record.ordinal : ordinal + 1;
    // A fork copies its parent's metadata too; the first identifies the file.
    if (kind === "meta" && !meta) {
      meta = item.payload;
      copy = new ForkCopy(meta);
      if (!base) sink.take(item);
      // What a subagent inherits is its parent's conversation, and is shown there.
      if (meta.history_base && objectOf(meta.source).subagent === undefined) waiting = [];
    } else item.isInherited = copy?.includes(item) ?? false;
    const isParents = base !== undefined && meta?.id !== base.threadId;
    if (base && ordinal + 1 >= base.end) endLine = Math.min(endLine, source.line);
    if (kind === "meta" || kind === "ignored" || kind === "turn-start" || (isParents && ordinal >= base.end)) return;
    if (kind === "unknown")
      reportUnknown(findings, objectOf(record.payload).type ?? record.type, source.line, isSaid(record));
    const isBeforeStart = ordinal < countOf(meta?.subagent_history_start_ordinal);
    item.isFromBase = base !== undefined;
    item.isInherited ||= isParents || isBeforeStart;
    // The parent's running total must still be seen, or its next repeat would count as new.
    if (kind !== "tokens" && (isBeforeStart || (item.isInherited && options.parent && copy?.isCertain))) return;
    if (isParents || meta?.history_base)
      source.id = `${JSON.stringify(meta?.history_base ?? meta?.id)}#${source.ordinal}`;
    if (waiting) waiting.push(item);
    else pass(item);
  }

  async function catchUp(): Promise<void> {
    if (!waiting || !meta) return;
    const lineage = { threadId: base ? base.threadId : meta.id, seen: base?.seen ?? new Set<string>() };
    aboutBase.push(...(await readBase(objectOf(meta.history_base), options, sink, lineage)));
    for (const item of waiting) pass(item);
    waiting = undefined;
  }

  async function* withPauses(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      yield chunk;
      await catchUp();
    }
  }

  const { problems, notes } = await readRecords(Object.assign(withPauses(), { reread: chunks.reread }), options, {
    isTopLevel: (record) => "payload" in record || "record_type" in record || (!meta?.cwd && isBareItem(record)),
    skim: skimIgnored,
    onRecord: (record, source, findings) => take(rolloutItem(record, source), findings),
  });
  await catchUp();
  endUndone?.();
  const own = problems.filter(({ line }) => line <= endLine);
  return { meta, problems: [...own, ...aboutBase], notes };
}

/** A newer fork, or a reverted thread, holds only its own records and names the file with those before them. */
async function readBase(
  { thread_id, end_ordinal_exclusive: end }: JsonObject,
  options: ReaderOptions,
  sink: RolloutSink,
  { threadId, seen }: Omit<Base, "end">,
): Promise<Problem[]> {
  const id = textOf(thread_id) ?? "";
  const chunks = id && !seen.has(id) && typeof end === "number" && options.rollout?.(id);
  seen.add(id);
  const about = (kind: Problem["kind"], state: string): Problem[] => [
    { kind, line: 1, message: `the history before this point is in another Codex file, ${state}` },
  ];
  if (!chunks) return about("missing-parent", "which was not found");
  const earlier = await readRollout(chunks, options, sink, { base: { end, threadId, seen } }).catch(() => undefined);
  if (!earlier) return about("missing-parent", "which is unreadable");
  const gone = earlier.problems.filter(({ kind }) => kind === "missing-parent");
  return earlier.problems.some(losesText) ? about("unreadable-line", "which is partly unreadable") : gone;
}

const isBareItem = (record: JsonObject): boolean =>
  "call_id" in record || "role" in record || record.type === "reasoning";

/** Only response items go to the model. */
function isSaid(record: JsonObject): boolean {
  const item = "payload" in record ? record.type === "response_item" && objectOf(record.payload) : record;
  return item && ["content", "text", "call_id", "arguments", "output"].some((field) => item[field]);
}
