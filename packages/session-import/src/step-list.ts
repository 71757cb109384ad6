import type { Conversation, Draft, Step } from "./transcript.ts";

/** A conversation that grows at its end. Moving `leaf` back leaves what followed as a branch. */
export class StepList implements Conversation {
  readonly steps: Step[] = [];
  leaf: Step | undefined;

  add(drafts: Draft[]): Step {
    this.leaf = { parent: this.leaf, drafts };
    this.steps.push(this.leaf);
    return this.leaf;
  }
}
