import type { JsonObject } from "@baton/session-format";
import { draftsFrom } from "../drafts.ts";
import { objectOf, textOf } from "../loose-json.ts";
import type { SourceRecord } from "../source-record.ts";
import { asideBodies } from "./asides.ts";
import type { Link } from "./links.ts";
import type { ResultReader } from "./results.ts";
import { inputBlocks } from "./user-input.ts";

/** `isInherited` is for a record of a subagent's file that repeats its parent's. */
export function linkOf(record: JsonObject, source: SourceRecord, results: ResultReader, isInherited: boolean): Link {
  const link: Link = {
    source,
    kind: isInherited ? "carrier" : kindOf(record),
    parent: textOf(record.parentUuid) ?? textOf(record.logicalParentUuid),
    agent: record.isSidechain === true ? (textOf(record.agentId) ?? "") : undefined,
    isTeammate: Boolean(record.teamName),
    reply: undefined,
    drafts: undefined,
    hasInput: false,
    queued: undefined,
    lane: undefined,
    step: undefined,
  };
  if (link.kind === "reply") {
    const { id, model } = objectOf(record.message);
    link.reply = { id: textOf(id), model: textOf(model), calls: results.noteCalls(record) };
  }
  if (link.kind === "reply" || link.kind === "user") link.drafts = results.drafts(source, record);
  if (link.kind === "aside") link.drafts = draftsFrom(source, record, asideBodies);
  if (link.kind === "user" || link.kind === "queued" || link.kind === "command") {
    link.hasInput = inputBlocks(record).length > 0;
  }
  return link;
}

function kindOf({ type, subtype, attachment, content, isCompactSummary }: JsonObject): Link["kind"] {
  if (type === "assistant") return "reply";
  if (type === "user") return isCompactSummary ? "summary" : "user";
  if (type === "progress") return "carrier";
  if (subtype === "compact_boundary") return "boundary";
  if (subtype === "local_command" && textOf(content)?.trimStart().startsWith("<command-name>")) return "command";
  return type === "attachment" && objectOf(attachment).type === "queued_command" ? "queued" : "aside";
}
