import { contentText, type JsonObject, type NewEntry } from "@baton/session-format";
import { dataBody, failureBody } from "../bodies.ts";
import { rawBlocks } from "../claude-code/blocks.ts";
import { draftOf, draftsFrom } from "../drafts.ts";
import { countOf, NO_TIME, objectOf, textOf } from "../loose-json.ts";
import { looksLikeMessage, reportUnknown } from "../records.ts";
import type { SourceRecord } from "../source-record.ts";
import { StepList } from "../step-list.ts";
import type { Findings, Step } from "../transcript.ts";
import { inputsOf, type Setting } from "./inputs.ts";
import { type Asked, askedIn, blocksOf, replyBody } from "./replies.ts";
import { modelIn, type Request, Requests, usageIn } from "./requests.ts";
import { folderIn, isEnvironment } from "./typed-text.ts";

type Bodies = (message: JsonObject) => NewEntry[];

export const timeAt = (ms: number | undefined): string | undefined => (ms && new Date(ms).toJSON()) || undefined;

/** Takes the messages of a task or a session in order. A session can begin with those of the task that it carries on. */
export class ClineConversation extends StepList {
  readonly requests = new Requests();
  /** The models that a task names apart from its messages, each with the time from which it was used. */
  models: Request[] = [];
  /** Each message's step, by its id. */
  readonly stepOf = new Map<unknown, Step>();
  cwd: string | undefined;
  /** The time of the latest message, or until there is one, of the start. */
  time = NO_TIME;
  #index = 0;
  #asked: Asked[] = [];
  #isAfterReply = false;
  #isTask = false;
  #model: Pick<Request, "provider" | "model"> = {};

  /** `origin` is the kind of file. What was shown in the editor has other places than the history. */
  take(message: JsonObject, source: SourceRecord, origin: "session" | "history" | "screen", findings: Findings): void {
    const index = this.#index++;
    const ts = countOf(message.ts);
    this.time = timeAt(ts || this.requests.nextTime) ?? this.time;
    source.time = this.time;
    // Kilo Code puts a summary among the messages that it already has, which moves the later ones.
    source.id = textOf(message.id) ?? (ts ? `${ts}` : `#${index}`);
    let make: Bodies = unknown;
    if (message.isSummary) make = summary;
    else if (message.role === "user") make = this.#input(message, origin !== "session");
    else if (objectOf(message.metadata).displayRole === "error") make = failure(this.#model.provider ?? "");
    else if (message.type === "reasoning") make = reasoning(this.#model);
    else if (message.role === "assistant") {
      const request = this.#requestFor(origin === "screen" ? undefined : index, ts);
      // Such a count is the sum of the task that the session carries on, which has the same tokens.
      const own = origin === "session" && this.#isTask ? undefined : usageIn(message);
      const seed = this.#isTask ? source.id : undefined;
      this.#model =
        modelIn(message) ?? (request?.model ? { provider: request.provider, model: request.model } : this.#model);
      this.#asked = askedIn(blocksOf(message, seed));
      this.#isAfterReply = true;
      const used = this.models.findLast((model) => model.ts <= Date.parse(this.time));
      make = reply(seed, { ...used, ...this.#model, usage: request?.usage ?? own });
    } else reportUnknown(findings, message.type, source.line, looksLikeMessage(message) || "sessionId" in message);
    this.stepOf.set(message.id, this.add(draftsFrom(source, message, make)));
  }

  /** Counts the requests that are left, which no reply answered. */
  finish(): void {
    this.#addUsage(this.requests.takeUpTo(undefined, Number.POSITIVE_INFINITY));
  }

  #input(message: JsonObject, isInTask: boolean): Bodies {
    const texts = rawBlocks(message.content).flatMap(({ text }) => textOf(text) ?? []);
    const environment = texts.findLast(isEnvironment);
    if (isInTask || environment) this.#isTask = true;
    else if (message.ts || texts.some((text) => text.startsWith("<user_input"))) this.#isTask = false;
    if (environment) {
      this.cwd ??= folderIn(environment);
      const model = /^<model>(.+)<\/model>$/m.exec(environment)?.[1];
      if (model) this.#model = { model };
    }
    const byId = (call: Asked): boolean => rawBlocks(message.content).some((block) => block.tool_use_id === call.id);
    const asked = this.#isAfterReply ? this.#asked : this.#asked.filter(byId);
    this.#isAfterReply = false;
    return input({ asked, isTask: this.#isTask });
  }

  /** The last request before a reply is its own. The others were tried in vain, or their replies are gone. */
  #requestFor(index: number | undefined, ts: number): Request | undefined {
    const requests = this.requests.takeUpTo(index, ts);
    const own = requests.findLast(({ isApart }) => !isApart);
    this.#addUsage(requests.filter((request) => request !== own));
    return own;
  }

  #addUsage(requests: Request[]): void {
    for (const { ts, usage, provider = this.#model.provider ?? "", model = this.#model.model ?? "" } of requests) {
      const place = { key: `request ${ts}`, time: timeAt(ts) ?? this.time, size: 0 };
      if (usage) this.add([draftOf(place, { type: "usage", kind: "request", provider, model, usage })]);
    }
  }
}

// These are made out here, so that an entry of a large file does not hold on to its message.

const textIn = (message: JsonObject): string =>
  contentText(blocksOf(message, undefined).filter((block) => block.type === "text"));
const unknown: Bodies = (message) => [dataBody("cline.unknown", message)];
const summary: Bodies = (message) => [{ type: "compaction", summary: textIn(message), tokensBefore: 0 }];
const failure =
  (provider: string): Bodies =>
  (message) => [failureBody(provider, textIn(message))];
const input =
  (setting: Setting): Bodies =>
  (message) =>
    inputsOf(message, setting);
const reply =
  (xmlSeed: string | undefined, request: Partial<Request>): Bodies =>
  (message) => [replyBody(blocksOf(message, xmlSeed), request)];
/** Most of these are encrypted for the provider, and say nothing. */
const reasoning =
  (model: Partial<Request>): Bodies =>
  (message) =>
    blocksOf(message, undefined).map((block) => replyBody([block], model));
