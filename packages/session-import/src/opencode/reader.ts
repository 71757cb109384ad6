import { isJsonObject, type JsonObject, type NewEntry } from "@baton/session-format";
import { dataBody, textBlock } from "../bodies.ts";
import { draftOf, draftsFrom } from "../drafts.ts";
import { countOf, NO_TIME, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { NO_METADATA, readRecords, reportUnknown } from "../records.ts";
import { SourceRecord } from "../source-record.ts";
import { StepList } from "../step-list.ts";
import type { Findings, Reader, Step, Transcript } from "../transcript.ts";
import { commandBodies, isUnknownPart, promptBodies, replyBodies, usageIn, wordsOf } from "./messages.ts";

const TYPED_COMMAND = "The following tool was executed by the user";
const PRUNED = "[Old tool result content cleared]";
const DEFAULT_TITLE = /^(New|Child) session - \d{4}-/;

/** Reads the document of `opencode export`, or the same with each message as a line after it. */
export const readOpencode: Reader = async (chunks, options) => {
  const reader = new MessageReader();
  const findings = await readRecords(chunks, options, {
    isTopLevel: (record) => isJsonObject(record.info) && ("messages" in record || "parts" in record),
    onRecord(record, source, findings) {
      if (!("messages" in record)) return reader.take(record, source, findings);
      reader.session ??= objectOf(record.info);
      const messages = objectsOf(record.messages);
      for (const message of messages) {
        reader.take(message, new SourceRecord(source.position, source.size / messages.length, message), findings);
      }
    },
  });
  return reader.finish(findings);
};

function timeIn({ time }: JsonObject): string | undefined {
  const { created } = objectOf(time);
  const date = new Date(countOf(created) || (textOf(created) ?? Number.NaN));
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

const ownReply = (message: JsonObject): NewEntry[] => replyBodies(message, false);
const inheritedReply = (message: JsonObject): NewEntry[] => replyBodies(message, true);
const unknownMessage = (message: JsonObject): NewEntry[] => [dataBody("opencode.unknown", message)];

class MessageReader {
  session: JsonObject | undefined;
  readonly #list = new StepList();
  readonly #stepOf = new Map<unknown, Step>();
  readonly #spawned = new Map<string, string | undefined>();
  /** For each request to compact: the first message that it keeps. */
  readonly #tails = new Map<unknown, unknown>();
  #expectsCommand = false;

  take(message: JsonObject, source: SourceRecord, findings: Findings): void {
    const info = objectOf(message.info);
    const parts = objectsOf(message.parts);
    source.id = textOf(info.id);
    source.time = timeIn(info) ?? source.time;
    for (const part of parts.filter(isUnknownPart)) reportUnknown(findings, part.type, source.line, Boolean(part.text));
    const isCommand = this.#expectsCommand && parts.some(({ tool }) => tool === "bash");
    this.#expectsCommand = info.role === "user" && wordsOf(parts) === TYPED_COMMAND;
    const step = this.#list.add([]);
    this.#stepOf.set(info.id, step);

    if (info.role === "user") {
      this.#tails.set(info.id, parts.find(({ type }) => type === "compaction")?.tail_start_id);
      if (!this.#expectsCommand) step.drafts = draftsFrom(source, message, promptBodies);
    } else if (info.role !== "assistant") {
      reportUnknown(findings, info.role ?? message.type, source.line, parts.length > 0);
      step.drafts = draftsFrom(source, message, unknownMessage);
    } else if (isCommand) step.drafts = draftsFrom(source, message, commandBodies);
    else this.#readReply(message, source, step);
  }

  #readReply(message: JsonObject, source: SourceRecord, step: Step): void {
    const info = objectOf(message.info);
    const parts = objectsOf(message.parts);
    const isInherited = source.time < (timeIn(this.session ?? {}) ?? "") && source.time !== NO_TIME;
    if (info.summary === true && info.finish && !info.error) {
      const usage = usageIn(info);
      const tokensBefore = (usage.totalTokens ?? 0) - usage.output;
      const body = { type: "compaction" as const, summary: wordsOf(parts), tokensBefore };
      const keptFrom = this.#stepOf.get(this.#tails.get(info.parentID) ?? null);
      step.drafts = [{ ...draftOf(source, isInherited ? body : { ...body, usage }), keptFrom }];
      return;
    }
    step.drafts = draftsFrom(source, message, isInherited ? inheritedReply : ownReply);
    for (const { callID, state } of parts) {
      const { metadata, time } = objectOf(state);
      const child = textOf(objectOf(metadata).sessionId);
      if (child && !this.#spawned.has(child)) this.#spawned.set(child, textOf(callID));
      const pruned = objectOf(time).compacted ? step.drafts.find(({ answers }) => answers === callID) : undefined;
      if (pruned) pruned.sent = [textBlock(PRUNED)];
    }
  }

  finish({ problems, notes }: Findings): Transcript {
    const { session = {} } = this;
    if (!this.session) {
      problems.push(NO_METADATA);
    }
    const { steps, leaf } = this.#list;
    // What was undone stays stored until the next prompt.
    const undone = this.#stepOf.get(objectOf(session.revert).messageID ?? null);
    const title = textOf(session.title);
    return {
      steps,
      leaf: undone ? undone.parent : leaf,
      id: textOf(session.id),
      timestamp: timeIn(session) ?? steps[0]?.drafts[0]?.place.time ?? NO_TIME,
      cwd: textOf(session.directory) ?? "",
      title: title && !DEFAULT_TITLE.test(title) ? title : undefined,
      parentSession: textOf(session.parentID),
      isSubagent: Boolean(session.parentID),
      spawned: this.#spawned,
      problems,
      notes,
    };
  }
}
