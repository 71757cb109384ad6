import { NO_TIME, objectOf, textOf } from "../loose-json.ts";
import { readRecords } from "../records.ts";
import type { Reader } from "../transcript.ts";
import { QwenConversation } from "./conversation.ts";
import { readEarly } from "./early.ts";
import { isEarlyFile } from "./places.ts";

/** There is no header: each record names the session and its folder. */
export const readQwen: Reader = async (chunks, options) => {
  if (isEarlyFile(options.path ?? "")) return readEarly(chunks, options);
  const conversation = new QwenConversation(options.parent);
  let id: string | undefined;
  let timestamp: string | undefined;
  let cwd = "";
  let title: string | undefined;
  let parentSession: string | undefined;
  let isSubagent = false;
  const branches = new Set<string>();

  const findings = await readRecords(chunks, options, {
    isTopLevel: (record) => "uuid" in record && "sessionId" in record,
    onRecord(record, source, found) {
      const payload = objectOf(record.systemPayload);
      id ??= textOf(record.sessionId);
      timestamp ??= source.time;
      // The file moves with the session, to the latest folder.
      cwd = textOf(record.cwd) ?? cwd;
      if (textOf(record.gitBranch) && record.gitBranch !== "HEAD") branches.add(record.gitBranch as string);
      isSubagent ||= source.ordinal === 0 && record.isSidechain === true;
      parentSession ??= textOf(objectOf(record.forkedFrom).sessionId);
      if (record.subtype === "parent_session") parentSession ??= textOf(payload.parentSessionId);
      if (record.subtype === "custom_title") title = textOf(payload.customTitle);
      conversation.take(record, source, found);
    },
  });

  const { steps, leaf, requests } = conversation;
  return {
    ...{ steps, leaf, id, timestamp: timestamp ?? NO_TIME, cwd, title, parentSession, isSubagent },
    otherHeaderFields: { gitBranches: branches.size > 0 ? [...branches] : undefined },
    // A subagent is found by its prompt, which its call has too.
    spawned: new Map(),
    holds: (reply) => requests.counts(reply),
    ...findings,
  };
};
