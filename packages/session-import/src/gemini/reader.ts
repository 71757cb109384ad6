import type { JsonObject, NewEntry } from "@baton/session-format";
import { NO_TIME, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import type { Chunks } from "../reader-input.ts";
import { NO_METADATA, readRecords, reportUnknown } from "../records.ts";
import { SourceRecord } from "../source-record.ts";
import type { Findings, Reader, ReaderOptions, Transcript } from "../transcript.ts";
import { History } from "./history.ts";
import { bodiesOf } from "./messages.ts";
import { ProjectFolder } from "./project-folder.ts";

const OPERATIONS = ["$set", "$patch", "$rewindTo"];

/** What differs in a fork of Gemini CLI that keeps its files. */
export interface Dialect {
  /** The `type` of a reply. */
  replyType: string;
  bodiesOf(message: JsonObject): NewEntry[];
}

export const readGemini: Reader = (chunks, options) => readChat(chunks, options, { replyType: "gemini", bodiesOf });

/** A file is a log of changes to one record. Older versions wrote that record itself, which reads as one such change. */
export async function readChat(chunks: Chunks, options: ReaderOptions, dialect: Dialect): Promise<Transcript> {
  const messageTypes = new Set<unknown>(["user", dialect.replyType, "info", "warning", "error"]);
  const history = new History(dialect.bodiesOf);
  const folder = new ProjectFolder();
  let about: JsonObject = {};
  let firstTime: string | undefined;

  function put(message: JsonObject, source: SourceRecord, findings: Findings): void {
    if (!messageTypes.has(message.type)) reportUnknown(findings, message.type, source.line, Boolean(message.content));
    source.id = textOf(message.id);
    firstTime ??= source.time;
    folder.note(message);
    history.put(message, source);
  }

  function set({ messages, ...fields }: JsonObject, source: SourceRecord, findings: Findings): void {
    about = { ...about, ...fields };
    if (!Array.isArray(messages)) return;
    const list = objectsOf(messages);
    // Those that are known come again as the model gets them, with old output masked.
    for (const message of list.filter(({ id }) => !history.has(id))) {
      const position = { ...source.position, time: timeOf(message.timestamp) ?? source.time };
      put(message, new SourceRecord(position, source.size / list.length, message), findings);
    }
    const ids = new Set(list.map(({ id }) => id));
    history.remove((id) => !ids.has(id));
  }

  const { problems, notes } = await readRecords(chunks, options, {
    isTopLevel: (record) =>
      "projectHash" in record ||
      OPERATIONS.some((key) => key in record) ||
      ("id" in record && messageTypes.has(record.type)),
    onRecord(record, source, findings) {
      if ("$rewindTo" in record) history.rewindTo(record.$rewindTo);
      else if ("$patch" in record) {
        const removed = new Set([objectOf(record.$patch).removeIds].flat().filter(textOf));
        if (removed.size > 0) history.remove((id) => removed.has(id));
      } else if ("$set" in record) set(objectOf(record.$set), source, findings);
      else if ("sessionId" in record && !("type" in record)) set(record, source, findings);
      else put(record, source, findings);
    },
  });

  const id = textOf(about.sessionId);
  if (!id) problems.push(NO_METADATA);
  const { own, known } = options.projectFolders?.() ?? {};
  return {
    ...history.finish(),
    id,
    timestamp: timeOf(about.startTime) ?? firstTime ?? NO_TIME,
    cwd: own ?? folder.find(about.projectHash, known) ?? "",
    title: textOf(about.summary),
    isSubagent: about.kind === "subagent",
    spawned: history.spawned,
    problems,
    notes,
  };
}
