import { isJsonObject, type JsonObject } from "@baton/session-format";
import { objectOf, objectsOf } from "../loose-json.ts";

const WHOLE = 0;
const SET = 1;
const APPEND = 2;
const DELETE = 3;

export const isChange = ({ kind, k, v }: JsonObject): boolean =>
  kind === WHOLE ? isJsonObject(v) : (kind === SET || kind === APPEND || kind === DELETE) && Array.isArray(k);

export const isChat = (record: JsonObject): boolean => Array.isArray(record.requests);

/** A prompt with all that answered it. */
export interface Turn {
  request: JsonObject;
  previous: JsonObject | undefined;
  /** The line that brought it. */
  line: number;
}

/** Builds a chat from the changes in its log, and remembers the requests that an edit or a retry cut off. */
export class ChatLog {
  chat: JsonObject = {};
  hasStart = false;
  readonly #turns = new Map<unknown, Turn>();

  get requests(): JsonObject[] {
    return objectsOf(this.chat.requests);
  }

  /** Every request that the chat ever had, each after the one that it followed. */
  get turns(): Turn[] {
    return [...this.#turns.values()];
  }

  start(chat: JsonObject, line: number): void {
    this.chat = chat;
    this.hasStart = true;
    this.#noteRequests(line);
  }

  /** False if the change is to something that the chat lacks, as after a lost line. */
  apply({ kind, k, v, i }: JsonObject, line: number): boolean {
    if (kind === WHOLE) {
      this.start(objectOf(v), line);
      return true;
    }
    const path = k as unknown[];
    const holder = path.slice(0, -1).reduce(childOf, this.chat);
    const key = path.at(-1);
    if (!canHold(holder, key)) return false;
    const fields = holder as JsonObject;
    fields[key] = kind === APPEND ? appended(childOf(holder, key), v, i) : kind === SET ? v : undefined;
    if (path[0] === "requests" && path.length <= 2) this.#noteRequests(line);
    return true;
  }

  #noteRequests(line: number): void {
    const inChat = new Set<unknown>();
    let previous: JsonObject | undefined;
    let isMoved = false;
    for (const request of this.requests) {
      const key = request.requestId && !inChat.has(request.requestId) ? request.requestId : request;
      const known = this.#turns.get(key);
      isMoved ||= known?.request !== request || known.previous !== previous;
      if (isMoved) {
        this.#turns.delete(key);
        this.#turns.set(key, { request, previous, line });
      }
      inChat.add(key);
      previous = request;
    }
  }
}

const canHold = (holder: unknown, key: unknown): key is string | number =>
  Array.isArray(holder)
    ? Number.isInteger(key) && (key as number) >= 0 && (key as number) <= holder.length
    : isJsonObject(holder) && typeof key === "string" && key !== "__proto__";

const childOf = (holder: unknown, key: unknown): unknown =>
  canHold(holder, key) && Object.hasOwn(holder as object, key) ? (holder as JsonObject)[key] : undefined;

function appended(list: unknown, items: unknown, length: unknown): unknown[] {
  const kept = Array.isArray(list) ? list.slice(0, typeof length === "number" ? length : undefined) : [];
  return Array.isArray(items) ? kept.concat(items) : kept;
}
