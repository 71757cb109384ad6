import { basename, dirname } from "node:path";
import { text as readText } from "node:stream/consumers";
import { derivedId, type JsonObject, type NewEntry, type Problem } from "@baton/session-format";
import { dataBody, failureBody } from "../bodies.ts";
import { draftsFrom } from "../drafts.ts";
import { countOf, NO_TIME, objectOf, objectsOf, textOf, timeOf } from "../loose-json.ts";
import type { Chunks } from "../reader-input.ts";
import { looksLikeMessage, readRecords, reportUnknown } from "../records.ts";
import type { SourceRecord } from "../source-record.ts";
import { StepList } from "../step-list.ts";
import type { Findings, Reader, ReaderOptions, Step, Transcript } from "../transcript.ts";
import { BubbleReader, PROMPT, REPLY } from "./bubbles.ts";
import type { ChatHead } from "./chat-head.ts";
import { folderIn, modelIn, promptBodies, replyBodies, resultBodies, timeIn } from "./messages.ts";
import { chatAt } from "./places.ts";
import { recordsInText } from "./plain-text.ts";
import { projectIn } from "./project-folder.ts";
import { PROVIDER } from "./reply.ts";

const PLAIN_TEXT = /\.txt(\.gz|\.zst)?$/i;
/** Some of the editor's times count from when it started, and not from 1970. */
const EARLIEST_MS = Date.UTC(2020, 0);

export const readCursor: Reader = async (chunks, options) => {
  const reader = new ChatReader(options);
  const findings = await readRecords(PLAIN_TEXT.test(options.path ?? "") ? await asLines(chunks) : chunks, options, {
    isTopLevel: (record) => "cursorChat" in record || "bubbleId" in record || "role" in record,
    onRecord: (record, source, findings) => reader.take(record, source, findings),
  });
  return reader.finish(findings);
};

async function asLines(chunks: Chunks): Promise<Chunks> {
  const text = await readText(chunks as AsyncIterable<Uint8Array>);
  const records = recordsInText(text);
  // What is no transcript is left for `readRecords` to refuse.
  return records.length > 0 ? records.map((record) => Buffer.from(`${JSON.stringify(record)}\n`)) : [Buffer.from(text)];
}

interface Chat {
  head: ChatHead;
  list: StepList;
  bubbles: BubbleReader;
}

function chatOf(head: ChatHead): Chat {
  const list = new StepList();
  return { head, list, bubbles: new BubbleReader(list, head) };
}

const isoOf = (time: unknown): string | undefined =>
  timeOf(time) ??
  (countOf(time) > EARLIEST_MS && countOf(time) < 8e15 ? new Date(countOf(time)).toISOString() : undefined);

/** Takes a transcript, or a chat from any of the databases, with its subagents after it. */
class ChatReader {
  readonly #options: ReaderOptions;
  readonly #chats: Chat[] = [];
  readonly #calls = new Map<string, Step>();
  #first: string | undefined;
  #time: string | undefined;
  #last: SourceRecord | undefined;
  #model: string | undefined;
  #cwd: string | undefined;

  constructor(options: ReaderOptions) {
    this.#options = options;
  }

  take(record: JsonObject, source: SourceRecord, findings: Findings): void {
    const isHead = typeof record.cursorChat === "string";
    if (isHead || this.#chats.length === 0)
      this.#chats.push(chatOf(isHead ? (record as ChatHead) : { cursorChat: "" }));
    const chat = this.#chats.at(-1) as Chat;
    const { clientRpcSendTime, clientStartTime } = objectOf(record.timingInfo);
    const times = isHead ? [record.created] : [record.createdAt, record.timestamp, clientRpcSendTime, clientStartTime];
    const time = times.map(isoOf).find(Boolean) ?? (record.role === "user" ? timeIn(record) : undefined);
    this.#time = time ?? this.#time ?? isoOf(chat.head.updated);
    this.#first ??= this.#time;
    source.time = this.#time ?? NO_TIME;
    source.id = textOf(record.bubbleId);
    if (this.#chats.length === 1 && !record.isUnlisted) this.#last = time ? undefined : source;
    const report = (kind: Problem["kind"], message: string): number =>
      findings.problems.push({ kind, line: source.line, message });

    if (isHead || record.role === "system" || record.type === "metadata") return;
    if (record.type === PROMPT || record.type === REPLY) chat.bubbles.take(record, source);
    else if (/^(user|assistant|tool)$/.test(`${record.role}`)) this.#addMessage(chat, record, source);
    else if (record.type === "missing") report("unreadable-line", "is a message that Cursor lists and no longer has");
    else if (record.type === "turn_ended") {
      if (record.status === "error") chat.bubbles.add(source, [failureBody(PROVIDER, textOf(record.error) ?? "")]);
    } else {
      if (record.type === "unreadable") report("unreadable-line", "is unreadable");
      else reportUnknown(findings, record.type, source.line, looksLikeMessage(record) || Boolean(record.text));
      chat.bubbles.add(source, [dataBody("cursor.unknown", record)]);
    }
  }

  finish(findings: Findings): Transcript {
    for (const { bubbles } of this.#chats) bubbles.finish();
    const [{ head, list }, ...subagents] = this.#chats as [Chat, ...Chat[]];
    const { path = "", projectFolders } = this.#options;
    // Older bubbles have no time, and the chat's own is all that says when it ended.
    const ended = isoOf(head.updated);
    if (this.#last && ended && ended > this.#last.time) this.#last.time = ended;
    const { own, known = [] } = (!head.cwd && !this.#cwd && projectFolders?.()) || {};
    const branches = Array.isArray(head.branches) ? head.branches.flatMap((name) => textOf(name) ?? []) : [];
    const isSubagent = basename(dirname(path)) === "subagents";
    const callOf = (id: string): string | undefined =>
      this.#chats.map(({ bubbles }) => bubbles.spawned.get(id)).find(Boolean);
    return {
      steps: list.steps,
      leaf: list.leaf,
      id: head.cursorChat || (path.includes("agent-transcripts") ? chatAt(path) : undefined),
      timestamp: this.#first ?? NO_TIME,
      cwd: textOf(head.cwd) ?? this.#cwd ?? own ?? (known.length === 1 ? (known[0] as string) : ""),
      title: textOf(head.title),
      isSubagent,
      parentSession: isSubagent ? basename(dirname(dirname(path))) : undefined,
      otherHeaderFields: { gitBranches: branches.length > 0 ? [...new Set(branches)] : undefined },
      spawned: new Map(),
      inlineSubagents: subagents.map(({ head, list: { steps, leaf } }) => ({
        steps,
        leaf,
        callId: callOf(head.cursorChat),
      })),
      ...findings,
    };
  }

  #addMessage({ head, list }: Chat, record: JsonObject, source: SourceRecord): void {
    if (record.role === "user") this.#cwd ??= folderIn(record);
    for (const { input } of this.#cwd ? [] : objectsOf(objectOf(record.message).content)) {
      const mentioned = Object.values(objectOf(input)).filter((value) => typeof value === "string");
      this.#cwd ??= mentioned.map((value) => projectIn(value, this.#options.path ?? "")).find(Boolean);
    }
    this.#model = modelIn(record) ?? this.#model;
    const make = bodiesFor(`${record.role}`, derivedId(source.key), this.#model ?? textOf(head.model) ?? "");
    const drafts = draftsFrom(source, record, make);
    const answered = this.#calls.get(drafts[0]?.answers ?? "");
    if (answered) answered.drafts.push(...drafts);
    else list.add(drafts);
    for (const id of drafts[0]?.calls ?? []) this.#calls.set(id, list.leaf as Step);
  }
}

function bodiesFor(role: string, key: string, model: string): (record: JsonObject) => NewEntry[] {
  if (role === "assistant") return (record) => replyBodies(record, key, model);
  return role === "user" ? promptBodies : resultBodies;
}
