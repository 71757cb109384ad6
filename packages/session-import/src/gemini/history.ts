import type { JsonObject, NewEntry } from "@baton/session-format";
import { draftOf, draftsFrom } from "../drafts.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import type { SourceRecord } from "../source-record.ts";
import type { Conversation, Draft, Step } from "../transcript.ts";
import { ACKNOWLEDGEMENT, wordsOf } from "./parts.ts";

const isPrompt = ({ drafts }: Step): boolean => drafts.some(({ role }) => role === "user");
const isSpoken = ({ drafts }: Step): boolean => drafts.some(({ role, model }) => role === "user" || model);

/** Follows the list of messages that Gemini CLI keeps, and holds on to those that it takes out again. */
export class History {
  readonly spawned = new Map<string, string | undefined>();
  readonly #steps: Step[] = [];
  readonly #byId = new Map<unknown, Step>();
  readonly #idOf = new Map<Step, unknown>();
  /** The active branch. */
  #branch: Step[] = [];
  /** Where on it the messages start that Gemini CLI still has. */
  #start = 0;
  /** While a compression is being written: its summary, and how many prompts were copied after it. */
  #compression: { step: Step; copiedPrompts: number } | undefined;
  readonly #copies = new Set<unknown>();
  readonly #bodiesOf: (message: JsonObject) => NewEntry[];

  constructor(bodiesOf: (message: JsonObject) => NewEntry[]) {
    this.#bodiesOf = bodiesOf;
  }

  /** A message is written again, whole, each time it changes. */
  put(message: JsonObject, source: SourceRecord): void {
    for (const { agentId, id } of objectsOf(message.toolCalls)) {
      if (typeof agentId === "string") this.spawned.set(agentId, textOf(id));
    }
    const drafts = draftsFrom(source, message, this.#bodiesOf);
    const known = this.#byId.get(message.id);
    if (known) {
      if (known.drafts[0]?.type !== "compaction") known.drafts = drafts;
      return;
    }
    if (this.#copies.has(message.id) || this.#isPartOfCompression(message, drafts)) {
      this.#copies.add(message.id);
      return;
    }
    const step = { parent: this.#branch.at(-1), drafts };
    this.#steps.push(step);
    this.#branch.push(step);
    if (!textOf(message.id)) return;
    this.#byId.set(message.id, step);
    this.#idOf.set(step, message.id);
  }

  has(id: unknown): boolean {
    return this.#byId.has(id);
  }

  /** Takes back the message and all after it. */
  rewindTo(id: unknown): void {
    const at = this.#branch.lastIndexOf(this.#byId.get(id) as Step);
    if (at !== -1 && wasCancelled(this.#branch.slice(at))) return;
    // A copy made by a compression stands for a message that is on the branch, before the summary.
    if (at !== -1 || !this.#copies.has(id)) this.#branch.length = Math.max(at, 0);
    else this.#branch.length = Math.min(this.#start + 1, this.#branch.length);
    this.#start = Math.min(this.#start, this.#branch.length);
  }

  /** Gemini CLI dropped these messages: in a compression, or else as in a rewind. */
  remove(isRemoved: (id: unknown) => boolean): void {
    const current = this.#branch.slice(this.#start);
    const stays = (step: Step): boolean => !isRemoved(this.#idOf.get(step));
    if (this.#compression) {
      const { step, copiedPrompts } = this.#compression;
      const prompts = this.#branch.filter(isPrompt);
      const kept = copiedPrompts + current.filter((one) => isPrompt(one) && stays(one)).length;
      if (kept > 0) (step.drafts[0] as Draft).keptFrom = prompts.at(-kept) ?? prompts[0];
      this.#start = Math.max(this.#branch.lastIndexOf(step), 0);
      this.#compression = undefined;
      return;
    }
    // On a resume it also drops what it never sends: notices, and prompts that look like commands.
    const remaining = current.filter((step) => stays(step) || !isSpoken(step) || looksLikeCommand(step));
    this.#branch.length = this.#start;
    for (const step of remaining) {
      step.parent = this.#branch.at(-1);
      this.#branch.push(step);
    }
  }

  finish(): Conversation {
    // Newer versions record a result twice: in its call, and as a message of the user's.
    const answered = new Map<string, Step | undefined>();
    for (const step of this.#steps) {
      for (const id of step.drafts[0]?.calls ?? []) answered.set(id, step);
      const drafts = step.drafts;
      step.drafts = [];
      for (const draft of drafts) {
        if (draft.answers === undefined || !answered.has(draft.answers)) step.drafts.push(draft);
        else {
          answered.get(draft.answers)?.drafts.push(draft);
          answered.set(draft.answers, undefined);
        }
      }
    }
    return { steps: this.#steps, leaf: this.#branch.at(-1) };
  }

  /** A compression writes a summary, an answer to it, and copies of the messages that it keeps. */
  #isPartOfCompression(message: JsonObject, drafts: Draft[]): boolean {
    const isReal = message.type === "gemini" && Object.keys(objectOf(message.tokens)).length > 0;
    if (this.#compression && !isReal) {
      if (drafts.some(({ role }) => role === "user")) this.#compression.copiedPrompts++;
      return true;
    }
    this.#compression = undefined;
    const step = this.#branch.at(-1);
    const place = step?.drafts[0]?.place as SourceRecord | undefined;
    if (!step || !place || isReal || message.type !== "gemini" || wordsOf(message.content) !== ACKNOWLEDGEMENT)
      return false;
    step.drafts = [draftOf(place, { type: "compaction", summary: wordsOf(place.read().content), tokensBefore: 0 })];
    this.#compression = { step, copiedPrompts: 0 };
    return true;
  }
}

/** Esc takes the running turn out of the history too, but what its tools did stays done. */
function wasCancelled(steps: Step[]): boolean {
  const spoken = steps.filter(isSpoken);
  return spoken.filter(isPrompt).length === 1 && Boolean(spoken.at(-1)?.drafts[0]?.calls?.length);
}

function looksLikeCommand(step: Step): boolean {
  return isPrompt(step) && /^\s*[/?]/.test(wordsOf(((step.drafts[0] as Draft).place as SourceRecord).read().content));
}
