import type { JsonObject } from "@baton/session-format";
import { NO_TIME, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import { NO_METADATA, readRecords, reportUnknown } from "../records.ts";
import { SourceRecord } from "../source-record.ts";
import type { Findings, Reader } from "../transcript.ts";
import { History } from "./history.ts";
import { ProjectFolder } from "./project-folder.ts";

const MESSAGE_TYPES = new Set<unknown>(["user", "gemini", "info", "warning", "error"]);
const OPERATIONS = ["$set", "$patch", "$rewindTo"];

/** A file is a log of changes to one record. Older versions wrote that record itself, which reads as one such change. */
export const readGemini: Reader = async (chunks, options) => {
  const history = new History();
  const folder = new ProjectFolder();
  let about: JsonObject = {};
  let firstTime: string | undefined;

  function put(message: JsonObject, source: SourceRecord, findings: Findings): void {
    if (!MESSAGE_TYPES.has(message.type)) reportUnknown(findings, message.type, source.line, Boolean(message.content));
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
      ("id" in record && MESSAGE_TYPES.has(record.type)),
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
};
