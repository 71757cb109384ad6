import type { Conversation, Draft, Step } from "../transcript.ts";

/** The steps from one prompt up to the next. */
interface Turn {
  /** The order of its prompt. */
  start: number;
  last: TreeStep;
  /** The order of its latest reply or compaction. */
  lastWork: number;
}

export interface TreeStep extends Step {
  order: number;
  turn: Turn;
  /** What arrived while the reply's tools ran. It follows their results. */
  asides?: Draft[];
  /** Whether the reply holds the result of a tool that the API ran. */
  isAnsweredInside?: boolean;
}

const isWork = ({ role, type }: Draft): boolean => role === "assistant" || type === "compaction";
const isSpeech = (draft: Draft): boolean => draft.role === "user" || isWork(draft);

/** Grows the tree of steps, in which only a rewind makes a branch. */
export class TurnTree {
  readonly steps: TreeStep[] = [];
  /** The step that the next one follows. */
  at: TreeStep | undefined;
  /** Whether the steps that are added now are a teammate's. */
  isTeammate = false;
  #spoken: TreeStep | undefined;

  /**
   * A rewind goes back to just before a prompt. So a record that hangs off the middle of a turn has a stale parent, or
   * one that a compaction kept, and belongs at the end of that turn.
   */
  finishTurn(): void {
    if (this.at && this.at.turn.lastWork > this.at.order) this.at = this.at.turn.last;
  }

  /** Whatever follows a reply's fragment or result follows that reply, wherever the record itself hangs. */
  reach(step: TreeStep): void {
    if (!this.at || this.at.order < step.order) this.at = step;
  }

  add(drafts: Draft[]): TreeStep {
    const parent = this.at;
    const order = this.steps.length;
    const step = { parent, drafts, order, turn: parent?.turn, asides: undefined, isAnsweredInside: false } as TreeStep;
    const isPrompt = drafts.some(({ role }) => role === "user");
    if (isPrompt || !parent || parent.turn.last !== parent) {
      step.turn = { start: isPrompt ? order : (parent?.turn.start ?? -1), last: step, lastWork: -1 };
    }
    step.turn.last = step;
    if (drafts.some(isWork)) step.turn.lastWork = order;
    if (!this.isTeammate && drafts.some(isSpeech)) this.#spoken = step;
    this.steps.push(step);
    this.at = step;
    return step;
  }

  addAside(draft: Draft): void {
    const { at } = this;
    // Only what was said can start a branch.
    if (!at || (draft.type !== "custom" && !at.drafts[0]?.calls?.length)) this.add([draft]);
    else if (at.asides) at.asides.push(draft);
    else at.asides = [draft];
  }

  finish(): Conversation {
    // Commands run after the last reply can hang off an early record, and must not hide the conversation.
    const under = new Set<Step | undefined>([this.#spoken]);
    let leaf = this.#spoken;
    for (const step of this.steps) {
      if (step.asides) step.drafts = step.drafts.concat(step.asides);
      if (!under.has(step.parent)) continue;
      under.add(step);
      leaf = step;
    }
    return { steps: this.steps, leaf };
  }
}
