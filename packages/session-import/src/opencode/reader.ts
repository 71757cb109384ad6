import { isJsonObject, type JsonObject, type NewEntry } from "@baton/session-format";
import { dataBody, textBlock } from "../bodies.ts";
import { draftOf, draftsFrom } from "../drafts.ts";
import { countOf, NO_TIME, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { recordedRepository } from "../recorded-repository.ts";
import { NO_METADATA, readRecords, reportUnknown } from "../records.ts";
import { SourceRecord } from "../source-record.ts";
import { StepList } from "../step-list.ts";
import type { Draft, Findings, Reader, Step, Transcript } from "../transcript.ts";
import { commandBodies, isUnknownPart, promptBodies, replyBodies, wordsOf } from "./messages.ts";
import { usageIn } from "./usage.ts";
import { asVersion1 } from "./version-2.ts";

const TYPED_COMMAND = "The following tool was executed by the user";
const PRUNED = "[Old tool result content cleared]";
const DEFAULT_TITLE = /^(New|Child) session - \d{4}-/;

type MakeBodies = (message: JsonObject) => NewEntry[];

/** How the messages of a program that was made from opencode differ. */
export interface Dialect {
  /** The release of opencode that counted tokens as this one of its own does. */
  release(version: unknown): unknown;
  /** The entries of a message in version 1's form. `usual` gives them as for opencode. */
  bodies(message: JsonObject, usual: MakeBodies): NewEntry[];
}

/** Reads the document that either version of opencode exports, or the same with each message as a line after it. */
export const readerOf =
  (dialect: Dialect): Reader =>
  async (chunks, options) => {
    const reader = new MessageReader(dialect);
    const findings = await readRecords(chunks, options, {
      isTopLevel: (record) =>
        isJsonObject(record.info)
          ? "messages" in record || "parts" in record
          : "type" in record && /^msg_/.test(String(record.id)),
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

export const readOpencode = readerOf({ release: (version) => version, bodies: (message, usual) => usual(message) });

function timeIn({ time }: JsonObject): string | undefined {
  const { created } = objectOf(time);
  const date = new Date(countOf(created) || (textOf(created) ?? Number.NaN));
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

function lastTime(end: Step | undefined): string {
  let step = end;
  while (step?.drafts.length === 0) step = step.parent;
  return step?.drafts[0]?.place.time ?? "";
}

const unknownMessage = (record: JsonObject): NewEntry[] => [dataBody("opencode.unknown", record)];

/** Made out here, so that what a draft keeps of it does not hold on to the reader. */
const fromRecord =
  (dialect: Dialect, version: unknown, make: MakeBodies) =>
  (record: JsonObject): NewEntry[] =>
    dialect.bodies(asVersion1(record, version), make);

const ownReply = (message: JsonObject): NewEntry[] => replyBodies(message, false);
const inheritedReply = (message: JsonObject): NewEntry[] => replyBodies(message, true);

class MessageReader {
  session: JsonObject | undefined;
  readonly #dialect: Dialect;
  readonly #list = new StepList();
  readonly #stepOf = new Map<unknown, Step>();
  readonly #spawned = new Map<string, string | undefined>();
  /** For each request to compact: the first message that it keeps. */
  readonly #tails = new Map<unknown, unknown>();
  /** The user's commands that are still in the context. Version 2 repeats each in a message for the model. */
  readonly #shells = new Set<unknown>();
  /** Version 2's last step, if version 1 went on with the session apart from it. */
  #otherEnd: Step | undefined;
  #expectsCommand = false;
  #hasFailed = false;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  take(record: JsonObject, source: SourceRecord, findings: Findings): void {
    const version = this.#dialect.release(this.session?.version);
    const message = asVersion1(record, version);
    const info = objectOf(message.info);
    const parts = objectsOf(message.parts);
    source.id = textOf(info.id);
    source.time = timeIn(info) ?? source.time;
    for (const part of parts.filter(isUnknownPart)) reportUnknown(findings, part.type, source.line, Boolean(part.text));
    const isCommand = this.#expectsCommand && parts.some(({ tool }) => tool === "bash");
    this.#expectsCommand = info.role === "user" && wordsOf(parts) === TYPED_COMMAND;
    // The end of a turn repeats the error of its last reply, if it got as far as one.
    const isRepeat = record.type === "idle" ? this.#hasFailed : this.#shells.has(objectOf(record.metadata).shellID);
    this.#hasFailed = Boolean(info.error);
    if ("branchesFrom" in record) {
      this.#otherEnd = this.#list.leaf;
      this.#list.leaf = this.#stepOf.get(record.branchesFrom);
    }
    const step = this.#list.add([]);
    this.#stepOf.set(info.id, step);
    const draftsBy = (make: MakeBodies): Draft[] =>
      draftsFrom(source, record, fromRecord(this.#dialect, version, make));

    if (record.type === "shell") {
      this.#shells.add(record.shellID ?? null);
      step.drafts = draftsBy(commandBodies);
    } else if (isRepeat) return;
    else if (info.role === "user") {
      this.#tails.set(info.id, parts.find(({ type }) => type === "compaction")?.tail_start_id);
      if (!this.#expectsCommand) step.drafts = draftsBy(promptBodies);
    } else if (info.role !== "assistant") {
      const holdsConversation = parts.length > 0 || Boolean(record.text ?? record.content);
      reportUnknown(findings, info.role ?? record.type, source.line, holdsConversation);
      step.drafts = draftsFrom(source, record, unknownMessage);
    } else if (isCommand) step.drafts = draftsBy(commandBodies);
    else if (info.summary === true && info.finish && !info.error) this.#readSummary(message, source, step);
    else {
      step.drafts = draftsBy(this.#isInherited(source) ? inheritedReply : ownReply);
      this.#readCalls(parts, source, step);
    }
  }

  /** A fork's copies of its parent's messages keep their times. */
  #isInherited({ time }: SourceRecord): boolean {
    return time < (timeIn(this.session ?? {}) ?? "") && time !== NO_TIME;
  }

  #readSummary(message: JsonObject, source: SourceRecord, step: Step): void {
    const info = objectOf(message.info);
    const usage = usageIn(info, info);
    const tokensBefore = (usage.totalTokens ?? 0) - usage.output;
    const body = { type: "compaction" as const, summary: wordsOf(objectsOf(message.parts)), tokensBefore };
    const keptFrom = this.#stepOf.get(info.keepID ?? this.#tails.get(info.parentID) ?? null);
    step.drafts = [{ ...draftOf(source, this.#isInherited(source) ? body : { ...body, usage }), keptFrom }];
    this.#shells.clear();
  }

  #readCalls(parts: JsonObject[], source: SourceRecord, step: Step): void {
    for (const { callID, state } of parts) {
      const { metadata, time } = objectOf(state);
      // The subagent of a copied call stays with the session that started it.
      const child = this.#isInherited(source) ? undefined : textOf(objectOf(metadata).sessionId);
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
    const { steps } = this.#list;
    const leaf = lastTime(this.#otherEnd) > lastTime(this.#list.leaf) ? this.#otherEnd : this.#list.leaf;
    // What was undone stays stored until the next prompt.
    const undone = this.#stepOf.get(objectOf(session.revert).messageID ?? null);
    const title = textOf(session.title);
    return {
      steps,
      leaf: undone ? undone.parent : leaf,
      id: textOf(session.id),
      timestamp: timeIn(session) ?? steps[0]?.drafts[0]?.place.time ?? NO_TIME,
      cwd: textOf(session.directory ?? objectOf(session.location).directory) ?? "",
      title: title && !DEFAULT_TITLE.test(title) ? title : undefined,
      parentSession: textOf(session.parentID ?? objectOf(session.fork).sessionID),
      // Its id for a project is the repository's first commit.
      otherHeaderFields: {
        repository: recordedRepository(undefined, /^[\da-f]{40}$/.exec(`${session.projectID}`)?.[0]),
      },
      isSubagent: Boolean(session.parentID),
      spawned: this.#spawned,
      problems,
      notes,
    };
  }
}
