import type { JsonObject, NewEntry } from "@baton/session-format";
import { failureBody, inputBodies, resultBody, textBlock } from "../bodies.ts";
import { draftOf } from "../drafts.ts";
import { countOf, jsonIn, objectOf, objectsOf, textOf } from "../loose-json.ts";
import type { StepList } from "../step-list.ts";
import type { Place, Step } from "../transcript.ts";
import { bubbleCall } from "./bubble-call.ts";
import type { ChatHead } from "./chat-head.ts";
import { PROVIDER, type Reply, replyBody } from "./reply.ts";

export const PROMPT = 1;
export const REPLY = 2;

/** The editor has a bubble for each thought, text and call. Those that one request gave become one reply. */
export class BubbleReader {
  /** Each subagent's call, by the id of its chat. */
  readonly spawned = new Map<unknown, string>();
  readonly #list: StepList;
  readonly #head: ChatHead;
  readonly #steps = new Map<unknown, Step>();
  #model: string;
  #open: (Reply & { place: Place; step: Step; results: [Place, NewEntry][] }) | undefined;
  /** The end of the chat, once the bubbles that it no longer lists have begun. */
  #end: Step | undefined;

  constructor(list: StepList, head: ChatHead) {
    this.#list = list;
    this.#head = head;
    this.#model = textOf(head.model) ?? "";
  }

  take(bubble: JsonObject, place: Place): void {
    if (bubble.isUnlisted && !this.#end) {
      this.#close();
      this.#end = this.#list.leaf;
      this.#list.leaf = undefined;
    }
    this.#model = textOf(objectOf(bubble.modelInfo).modelName) ?? textOf(bubble.modelType) ?? this.#model;
    if (bubble.type === PROMPT) this.add(place, promptBodies(bubble));
    else this.#addToReply(bubble, place);
    this.#steps.set(bubble.bubbleId, this.#list.leaf as Step);

    const { title, detail } = objectOf(objectOf(objectOf(bubble.errorDetails).error).details);
    const error = [title, detail].filter(textOf).join(": ") || textOf(objectOf(bubble.errorDetails).message);
    if (error) this.add(place, [failureBody(PROVIDER, error)]);
    if (bubble.bubbleId === objectOf(this.#head.summary).lastBubbleId) this.#addSummary(place);
  }

  add(place: Place, bodies: NewEntry[]): Step {
    this.#close();
    return this.#list.add(bodies.map((body) => draftOf(place, body)));
  }

  finish(): void {
    this.#close();
    this.#list.leaf = this.#end ?? this.#list.leaf;
  }

  #addToReply(bubble: JsonObject, place: Place): void {
    const thinking = textOf(objectOf(bubble.thinking).text) ?? textOf(bubble.thinking);
    const text = textOf(bubble.text) ?? textOf(bubble.rawText);
    const data = objectOf(bubble.toolFormerData);
    const tool = data.name || data.tool ? bubbleCall(data, place.key) : undefined;
    const { inputTokens, outputTokens } = objectOf(bubble.tokenCount);
    const hasCalls = this.#open?.content.at(-1)?.type === "toolCall";
    const isNextRequest = data.modelCallId && !data.toolIndex && data.modelCallId !== data.toolCallId;
    if ((hasCalls && (thinking || text || isNextRequest)) || (this.#open?.input && (thinking || text || tool)))
      this.#close();
    const fresh = { content: [], results: [], model: this.#model, input: 0, output: 0, place };
    this.#open ??= { ...fresh, step: this.#list.add([]) };
    const reply = this.#open;
    if (thinking) reply.content.push({ type: "thinking", thinking });
    if (text) reply.content.push(textBlock(text));
    reply.input += countOf(inputTokens);
    reply.output += countOf(outputTokens);
    reply.id ??= textOf(bubble.serverBubbleId);
    if (!tool) return;
    const { call, result } = tool;
    reply.content.push(call);
    if (result) reply.results.push([place, resultBody(call.id, call.name, result)]);
    const subagent = objectOf(data.additionalData).subagentComposerId ?? jsonIn(data.result).agentId;
    if (subagent) this.spawned.set(subagent, call.id);
  }

  #close(): void {
    const reply = this.#open;
    this.#open = undefined;
    if (!reply || (reply.content.length === 0 && !reply.input && !reply.output)) return;
    const results = reply.results.map(([place, body]) => draftOf({ ...place, key: `${place.key}/result` }, body));
    reply.step.drafts = [draftOf(reply.place, replyBody(reply)), ...results];
  }

  /** The editor keeps only the latest summary. */
  #addSummary(place: Place): void {
    const { summary, clientShouldStartSendingFromInclusiveBubbleId: first } = objectOf(
      objectOf(this.#head.summary).summary,
    );
    if (!textOf(summary) || !this.#steps.has(first)) return;
    const body: NewEntry = { type: "compaction", summary: `${summary}`.trim(), tokensBefore: 0 };
    const [draft] = this.add({ ...place, key: `${place.key}/summary` }, [body]).drafts;
    if (draft) draft.keptFrom = this.#steps.get(first);
  }
}

/** A bubble holds no attachment's bytes, but names what the user selected. */
function promptBodies(bubble: JsonObject): NewEntry[] {
  const { selections, terminalSelections, selectedImages } = { ...bubble, ...objectOf(bubble.context) };
  const attached = [
    ...[...objectsOf(selections), ...objectsOf(terminalSelections)].flatMap(({ text }) => textOf(text) ?? []),
    ...objectsOf(selectedImages).map(({ path }) => `[Image: ${path}]`),
  ].map(textBlock);
  const text = textOf(bubble.text) ?? textOf(bubble.rawText);
  const typed = text ? [textBlock(text)] : [];
  return bubble.isSimulatedMsg ? inputBodies([...attached, ...typed], []) : inputBodies(attached, typed);
}
