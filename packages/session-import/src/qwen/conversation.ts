import type { JsonObject, NewEntry } from "@baton/session-format";
import { dataBody } from "../bodies.ts";
import { draftOf, draftsFrom } from "../drafts.ts";
import { objectOf, textOf } from "../loose-json.ts";
import { looksLikeMessage, reportUnknown } from "../records.ts";
import type { SourceRecord } from "../source-record.ts";
import { StepList } from "../step-list.ts";
import type { Findings, Step, Transcript } from "../transcript.ts";
import { asideBodies, isBookkeeping, isKnownAside } from "./asides.ts";
import { compressionDraft } from "./compression.ts";
import { partsIn, replyBody, resultBodies, userBodies } from "./messages.ts";
import { Requests, usageIn } from "./requests.ts";

/** Follows the records' links. A record that leaves no entry stands for the step above it. */
export class QwenConversation extends StepList {
  readonly requests = new Requests();
  readonly #parent: Transcript | undefined;
  readonly #byUuid = new Map<unknown, Step | undefined>();
  readonly #byCall = new Map<unknown, Step>();
  /** The latest reply, while more of it can follow. */
  #reply: { step: Step; sources: SourceRecord[] } | undefined;
  #awaitsExpansion = false;

  constructor(parent: Transcript | undefined) {
    super();
    this.#parent = parent;
  }

  take(record: JsonObject, source: SourceRecord, findings: Findings): void {
    const { uuid, parentUuid, subtype, message } = record;
    source.id = textOf(uuid);
    const isLinked = this.#byUuid.has(parentUuid);
    if (isBookkeeping(record)) {
      if (source.id) this.#byUuid.set(uuid, isLinked ? this.#byUuid.get(parentUuid) : this.leaf);
      return;
    }
    // A further piece of a record names the same parent, and starts no branch.
    if (this.#byUuid.has(uuid)) this.leaf = this.#byUuid.get(uuid);
    else if (isLinked || (subtype === "rewind" && parentUuid === null)) this.leaf = this.#byUuid.get(parentUuid);
    else if (message && textOf(parentUuid)) {
      const text = "its parent is missing; attached to the entry above";
      findings.problems.push({ kind: "missing-parent", line: source.line, message: text });
    }
    if (!this.#addKnown(record, source)) {
      reportUnknown(findings, subtype ?? record.type, source.line, Boolean(message) || looksLikeMessage(record));
      this.add(draftsFrom(source, record, (own) => [dataBody("qwen.unknown", own)]));
    }
    if (source.id) this.#byUuid.set(uuid, this.leaf);
  }

  #addKnown(record: JsonObject, source: SourceRecord): boolean {
    const { type, message } = record;
    if (type === "system") return this.#addSystem(record, source);
    if (message && !Array.isArray(objectOf(message).parts)) return false;
    const isExpansion = this.#awaitsExpansion;
    this.#awaitsExpansion = false;
    if (type === "assistant") this.#addReply(record, source);
    else if (type === "tool_result") this.#addResults(record, source);
    else if (type === "user") this.add(draftsFrom(source, record, (own) => userBodies(own, isExpansion)));
    else return false;
    return true;
  }

  #addSystem(record: JsonObject, source: SourceRecord): boolean {
    const payload = objectOf(record.systemPayload);
    if (record.subtype === "ui_telemetry") {
      const event = objectOf(payload.uiEvent);
      const name = textOf(event["event.name"]) ?? "";
      const error = { model: event.model, error: event.error ?? event.error_message };
      if (name.endsWith("api_response")) this.requests.add(event, source, this.add([]));
      if (name.endsWith("api_error")) this.add([draftOf(source, dataBody("qwen.api_error", error))]);
    } else if (record.subtype === "chat_compression") this.add([compressionDraft(payload, source, this.leaf)]);
    else if (isKnownAside(record)) {
      if (payload.phase === "invocation") this.#awaitsExpansion = payload.sentToModel === true;
      this.add(draftsFrom(source, record, asideBodies));
    } else return record.subtype === "rewind";
    return true;
  }

  /** A reply can come in pieces: under one uuid, or in a subagent's file as its text and then each call. */
  #addReply(record: JsonObject, source: SourceRecord): void {
    const latest = this.#reply?.step === this.leaf ? this.#reply : undefined;
    const goesOn = (source.id && source.id === latest?.sources[0]?.id) || !(record.model || record.usageMetadata);
    const { step, sources } = (goesOn && latest) || { step: this.add([]), sources: [] as SourceRecord[] };
    sources.push(source);
    this.#reply = { step, sources };
    this.requests.claim(record);
    const parent = this.#parent;
    const body = (): NewEntry => {
      const pieces = sources.map((one) => one.read());
      const whole = { ...Object.assign({}, ...pieces), message: { parts: pieces.flatMap(partsIn) } };
      return replyBody(whole, parent?.holds?.(whole) ? undefined : usageIn(whole));
    };
    const draft = draftOf(sources[0] as SourceRecord, body(), source.isParsed ? undefined : body);
    step.drafts[0] = draft;
    for (const id of draft.calls ?? []) this.#byCall.set(id, step);
  }

  /** A result goes beside its call, whatever was typed or logged in between. */
  #addResults(record: JsonObject, source: SourceRecord): void {
    this.#reply = undefined;
    for (const draft of draftsFrom(source, record, resultBodies))
      (this.#byCall.get(draft.answers) ?? this.add([])).drafts.push(draft);
  }
}
