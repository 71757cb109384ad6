import { CUSTOM_TYPES, derivedId, type ModelRef, type NewEntry } from "@baton/session-format";
import { dataBody } from "./bodies.ts";
import { BranchState } from "./branch-state.ts";
import { draftOf } from "./drafts.ts";
import type { PlacedDraft } from "./lazy-session.ts";
import type { Conversation, Draft, Step } from "./transcript.ts";

interface Placed {
  /** The index of the step's first entry. */
  start: number;
  lastId: string | null;
  /** Given up once the step's last child has it. */
  state: BranchState | undefined;
  children: number;
}

export interface Assembly {
  /** The end of the active branch is last. */
  entries: PlacedDraft[];
  /** Where the marked step starts among the entries, and the model in force there. */
  marked?: { start: number; model: ModelRef | undefined };
}

/** Links the steps' entries. `model` is the one in force before the first of them. */
export function assemble(
  { steps, leaf, mark }: Conversation & { mark?: { step: Step } },
  seed: string,
  model?: ModelRef,
): Assembly {
  const idFor = idSource(steps, seed);
  const placed = new Map<Step | undefined, Placed>();
  for (const step of steps) {
    placed.set(step, { start: -1, lastId: null, state: undefined, children: 0 });
    if (step.parent) (placed.get(step.parent) as Placed).children++;
  }
  const entries: PlacedDraft[] = [];
  let marked: Assembly["marked"];

  for (const step of steps) {
    const here = placed.get(step) as Placed;
    const above = placed.get(step.parent);
    const state = inheritedState(above) ?? new BranchState(model);
    here.start = entries.length;
    here.lastId = above?.lastId ?? null;
    here.state = state;
    if (step === mark?.step) marked = { start: entries.length, model: state.model };
    const add = (draft: Draft, id = idFor(draft.place.key)): string => {
      entries.push({ id, parentId: here.lastId, draft });
      here.lastId = id;
      return id;
    };
    for (const draft of step.drafts) {
      const addExtra = (body?: NewEntry): unknown =>
        body && add(draftOf(draft.place, body), idFor(`${draft.place.key}/${body.type}`));
      addExtra(state.modelChangeBefore(draft));
      const firstKept = draft.keptFrom && entries[placed.get(draft.keptFrom)?.start ?? -1];
      const id = add(firstKept ? keeping(draft, firstKept.id) : draft, draft.id);
      addExtra(state.contextEditAfter(draft, id));
    }
  }

  const last = entries.at(-1);
  const leafId = placed.get(leaf)?.lastId ?? null;
  if (last && last.id !== leafId) {
    const draft = draftOf(last.draft.place, dataBody(CUSTOM_TYPES.move, undefined));
    entries.push({ id: idFor(`${leafId}/move`), parentId: leafId, draft });
  }
  return { entries, marked };
}

function inheritedState(above: Placed | undefined): BranchState | undefined {
  if (!above || --above.children > 0) return above?.state?.copy();
  const { state } = above;
  above.state = undefined;
  return state;
}

function keeping(draft: Draft, firstKeptEntryId: string): Draft {
  return { ...draft, body: () => ({ ...draft.body(), firstKeptEntryId }) as NewEntry };
}

/** An id depends on the entry's key, and not on how many entries precede it, so it lasts as the transcript grows. */
function idSource(steps: Step[], seed: string): (key: string) => string {
  const taken = new Set<string | undefined>();
  for (const { drafts } of steps) for (const { id } of drafts) taken.add(id);
  /** Only for keys that several entries share. */
  const attempts = new Map<string, number>();
  return (key) => {
    let attempt = attempts.get(key) ?? 0;
    let id: string;
    do id = derivedId(`${key}@${seed}`, attempt++);
    while (taken.has(id));
    if (attempt > 1) attempts.set(key, attempt);
    taken.add(id);
    return id;
  };
}
