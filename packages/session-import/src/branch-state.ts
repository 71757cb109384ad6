import type { ModelRef, NewEntry } from "@baton/session-format";
import type { Draft } from "./transcript.ts";

const ENDS_CALLS = new Set(["message", "custom_message", "compaction", "branch_summary"]);

/** Follows one branch, and gives the extra entries that let any model carry on from any point of it. */
export class BranchState {
  #model: ModelRef | undefined;
  /** The calls of the latest reply that a result may still answer. */
  #open = new Set<string>();

  constructor(model?: ModelRef) {
    this.#model = model;
  }

  get model(): ModelRef | undefined {
    return this.#model;
  }

  copy(): BranchState {
    const copy = new BranchState(this.#model);
    copy.#open = new Set(this.#open);
    return copy;
  }

  modelChangeBefore({ type, model }: Draft): NewEntry | undefined {
    if (!model || (model.provider === this.#model?.provider && model.modelId === this.#model.modelId)) return undefined;
    this.#model = model;
    if (type !== "message") return undefined;
    return { type: "model_change", ...model, model: `${model.provider}/${model.modelId}` };
  }

  /** What a provider would refuse, or the agent never sent, stays in the session and is edited out of the context. */
  contextEditAfter({ type, calls, answers, sent }: Draft, targetId: string): NewEntry | undefined {
    if (answers === undefined) {
      if (ENDS_CALLS.has(type) && (calls || this.#open.size > 0)) this.#open = new Set(calls);
    } else if (!this.#open.delete(answers)) return { type: "context_edit", targetId, replacement: null };
    return sent === undefined ? undefined : { type: "context_edit", targetId, replacement: { content: sent } };
  }
}
