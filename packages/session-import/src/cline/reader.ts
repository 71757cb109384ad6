import { basename, dirname } from "node:path";
import type { JsonObject } from "@baton/session-format";
import { itemsOnLines } from "../array-items.ts";
import { countOf, NO_TIME, objectsOf, textOf, timeOf } from "../loose-json.ts";
import { readRecords } from "../records.ts";
import { SourceRecord } from "../source-record.ts";
import type { Reader, ReaderOptions, Transcript } from "../transcript.ts";
import { ClineConversation, timeAt } from "./conversation.ts";
import { type FolderOptions, MESSAGES, SCREEN, TASK_FILE } from "./file-names.ts";
import { isRow, messagesIn } from "./screen.ts";
import { addCompaction, sessionFacts, startingCall } from "./session-facts.ts";
import { SideRecords } from "./side-records.ts";

/** A task's id is the name of its folder: the time of its start, or a UUID. */
const TASK_ID = /^(?:\d{13}|[\da-f-]{36})$/;

const isTopLevel = (record: JsonObject): boolean => ("role" in record && "content" in record) || isRow(record);

/** Reads a session, which is one object, or either of a task's two arrays. */
export const readCline: Reader = async (chunks, options: ReaderOptions & FolderOptions): Promise<Transcript> => {
  const { path = "", parent } = options;
  const conversation = new ClineConversation();
  const sides = new SideRecords(options);
  const isSession = path.endsWith(MESSAGES);
  const name = isSession ? basename(path, MESSAGES) : taskIdIn(dirname(path));
  const manifest = isSession ? await sides.one(`${name}.json`) : {};
  const compaction = isSession ? await sides.one(`${name}.compaction.json`) : {};
  if (TASK_FILE.test(path)) await readTaskSides(conversation, sides, name);

  let facts = sessionFacts({}, manifest);
  const rows: JsonObject[] = [];
  let firstRow: SourceRecord | undefined;
  const findings = await readRecords(itemsOnLines(chunks), options, {
    isTopLevel,
    onRecord(record, source, findings) {
      if (Array.isArray(record.messages)) {
        facts = sessionFacts(record, manifest);
        conversation.time = facts.timestamp ?? timeOf(record.updated_at) ?? NO_TIME;
        const messages = objectsOf(record.messages);
        for (const [at, message] of messages.entries()) {
          const part = new SourceRecord(source.position, source.size / messages.length, message);
          conversation.take(message, part, "session", findings);
          if (at + 1 === compaction.source_message_count) addCompaction(conversation, compaction);
        }
      } else if (firstRow || isRow(record)) {
        firstRow ??= source;
        rows.push(record);
        conversation.requests.add(record);
      } else conversation.take(record, source, "history", findings);
    },
  });
  for (const message of messagesIn(rows)) {
    const { position, size } = firstRow as SourceRecord;
    conversation.take(message, new SourceRecord(position, size, message), "screen", findings);
  }
  conversation.finish();

  const { steps, leaf } = conversation;
  return {
    ...facts,
    ...{ steps, leaf, callId: parent && startingCall(parent, conversation) },
    id: facts.id ?? name,
    timestamp: facts.timestamp ?? steps[0]?.drafts[0]?.place.time ?? conversation.time,
    cwd: facts.cwd ?? conversation.cwd ?? "",
    spawned: new Map(),
    problems: [...findings.problems, ...sides.problems],
    notes: findings.notes,
  };
};

const taskIdIn = (folder: string): string | undefined =>
  TASK_ID.test(basename(folder)) || basename(dirname(folder)) === "tasks" ? basename(folder) : undefined;

async function readTaskSides(
  conversation: ClineConversation,
  sides: SideRecords,
  id: string | undefined,
): Promise<void> {
  conversation.time = timeAt(countOf(id)) ?? NO_TIME;
  await sides.each(SCREEN, (row) => conversation.requests.add(row));
  conversation.models = objectsOf((await sides.one("task_metadata.json")).model_usage).map((used, at) => ({
    // The first is noted just after the first request is.
    ts: at === 0 ? 0 : countOf(used.ts),
    model: textOf(used.model_id),
    provider: textOf(used.model_provider_id),
  }));
}
