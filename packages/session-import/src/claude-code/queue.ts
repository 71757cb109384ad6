import { contentText, type JsonObject } from "@baton/session-format";
import type { SourceRecord } from "../source-record.ts";
import { contentBlock, rawBlocks } from "./blocks.ts";
import type { Link } from "./links.ts";

/** Claude Code's queue is as short as a person makes it. The bound keeps a made-up file from taking quadratic time. */
const LONGEST_QUEUE = 200;

interface Item {
  source: SourceRecord;
  text: string;
  /** A dequeued item starts a turn. A removed one joins the turn that is running. */
  state: "waiting" | "dequeued" | "removed";
  /** The record before which it belongs, if nothing repeats it. */
  before?: Link;
}

/** What is typed while Claude works goes through a queue. In some versions, no record of the tree repeats it. */
export class PromptQueue {
  /** In order, those that a later record may still repeat. */
  #open: Item[] = [];
  #dequeuedSincePrompt = false;

  get isEmpty(): boolean {
    return this.#open.length === 0;
  }

  operate({ operation, content }: JsonObject, source: SourceRecord): void {
    const text = contentText(rawBlocks(content).map(contentBlock)).trim();
    const waiting = this.#open.filter(({ state }) => state === "waiting");
    const item = waiting.find((one) => one.text === text) ?? waiting[0];
    if (operation === "enqueue") {
      this.#open.push({ source, text, state: "waiting" });
      if (this.#open.length > LONGEST_QUEUE) this.#close((one) => one === this.#open[0]);
    } else if (operation === "popAll") {
      // The user took them back into the editor.
      this.#open = this.#open.filter(({ state }) => state !== "waiting");
    } else if (item && (operation === "dequeue" || operation === "remove")) {
      item.state = operation === "dequeue" ? "dequeued" : "removed";
      item.before = undefined;
    }
    this.#dequeuedSincePrompt ||= operation === "dequeue";
  }

  /** A prompt that joined the running turn, in a record that is no part of the tree. */
  noteJoined(text: string, source: SourceRecord): void {
    const queued = this.#open.find((item) => item.text === text.trim());
    this.#open = [...this.#open.filter((item) => item !== queued), { source, text: text.trim(), state: "removed" }];
    if (this.#open.length > LONGEST_QUEUE) this.#close((one) => one === this.#open[0]);
  }

  /** A record with this text as input. One record can repeat several items, and the same text twice is two items. */
  noteInput(text: string, link: Link, isPrompt: boolean): void {
    const matches = this.#open.filter((item) => repeats(text, item.text));
    const first = matches.find(({ state }) => state === (isPrompt ? "dequeued" : "removed")) ?? matches[0];
    const repeated = new Map([...matches.toReversed(), ...(first ? [first] : [])].map((item) => [item.text, item]));
    this.#open = this.#open.filter((item) => repeated.get(item.text) !== item);
    if (!isPrompt) return;
    // A prompt that did not come from the queue shows that what still waited there was lost, as when Claude Code quit.
    const queueIsLost = !this.#dequeuedSincePrompt && !first;
    this.#close(({ state }) => state !== "waiting" || queueIsLost, link);
    this.#dequeuedSincePrompt = false;
  }

  noteNewReply(link: Link): void {
    for (const item of this.#open) if (item.state === "removed") item.before ??= link;
  }

  /** Gives those that belong after the last record. */
  end(): SourceRecord[] {
    const last: Pick<Link, "queued"> = { queued: undefined };
    this.#close(() => true, last);
    return last.queued ?? [];
  }

  #close(chosen: (item: Item) => boolean, fallback?: Pick<Link, "queued">): void {
    const closing = this.#open.filter(chosen);
    this.#open = this.#open.filter((item) => !closing.includes(item));
    for (const { state, source, text, before = fallback } of closing) {
      // A dequeued item always has a record, though a command's is worded differently.
      if (before && text && state !== "dequeued") before.queued = [...(before.queued ?? []), source];
    }
  }
}

/** Claude Code joins queued prompts line by line, and wraps one that arrives mid-turn in a reminder. */
const repeats = (text: string, queued: string): boolean => `\n${text.trim()}\n`.includes(`\n${queued}\n`);
