import { type RolloutItem, wordsOf } from "./rollout-item.ts";

/** A turn with more items is passed on in parts, each ending with a tool's output, so that memory stays bounded. */
const LONGEST_PART = 200;

/** Events mirror response items, except in a fork, where what was inherited can exist as events alone. */
export class MirrorFilter {
  readonly #pass: (item: RolloutItem) => void;
  #turn: RolloutItem[] = [];

  constructor(pass: (item: RolloutItem) => void) {
    this.#pass = pass;
  }

  push(item: RolloutItem): void {
    if (item.kind === "input-echo" || (item.kind === "input" && item.payload.role === "user")) this.flush();
    this.#turn.push(item);
    if (item.kind === "output" && this.#turn.length > LONGEST_PART) this.flush();
  }

  flush(): void {
    const turn = this.#turn;
    this.#turn = [];
    const ofKind = (kind: RolloutItem["kind"]): RolloutItem[] => turn.filter((item) => item.kind === kind);
    const texts = ofKind("text");
    const allMirrored = ofKind("text-echo").length <= texts.length;
    const said = new Set(allMirrored ? [] : texts.map((item) => wordsOf(item).trim()));
    const hasThinking = ofKind("thinking").length > 0;
    // The event that ends a search shares no id with the search.
    const found = new Map(ofKind("search-end").map(({ payload }) => [JSON.stringify(payload.action), payload.results]));
    for (const item of turn) {
      if (item.kind === "hosted-call") item.found = found.get(JSON.stringify(item.payload.action));
      if (item.kind === "text-echo" && (allMirrored || said.has(wordsOf(item).trim()))) continue;
      if (item.kind !== "search-end" && (item.kind !== "thinking-echo" || !hasThinking)) this.#pass(item);
    }
  }
}
