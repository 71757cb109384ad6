import { CUSTOM_TYPES, derivedId, type Entry, type NewEntry } from "@baton/session-format";
import { BranchState } from "./branch-state.ts";
import { NO_TIME } from "./loose-json.ts";
import type { Conversation, Step } from "./transcript.ts";

interface Placed {
  firstId: string | undefined;
  lastId: string | null;
  state: BranchState;
}

/** The steps as linked entries, the end of the active branch last. */
export function assemble({ steps, leaf }: Conversation, seed: string): Entry[] {
  const nextId = idSource(steps, seed);
  const children = new Map<Step | undefined, number>();
  for (const { parent } of steps) children.set(parent, (children.get(parent) ?? 0) + 1);
  const entries: Entry[] = [];
  const placed = new Map<Step | undefined, Placed>();

  for (const step of steps) {
    const above = placed.get(step.parent);
    const state = (children.get(step.parent) === 1 ? above?.state : above?.state.copy()) ?? new BranchState();
    const here: Placed = { firstId: undefined, lastId: above?.lastId ?? null, state };
    for (const { body, timestamp, id: ownId, keptFrom } of step.drafts) {
      const add = (entry: NewEntry | undefined, id?: string): void => {
        if (!entry) return;
        const links = { type: entry.type, id: id ?? nextId(), parentId: here.lastId, timestamp };
        entries.push(Object.assign(links, entry) as Entry);
        here.firstId ??= links.id;
        here.lastId = links.id;
      };
      add(state.modelChangeBefore(body));
      const id = ownId ?? nextId();
      if (body.type !== "compaction") add(body, id);
      else add({ ...body, firstKeptEntryId: body.firstKeptEntryId || placed.get(keptFrom)?.firstId || id }, id);
      add(state.contextEditAfter(body, id));
    }
    placed.set(step, here);
  }

  const last = entries.at(-1);
  const leafId = placed.get(leaf)?.lastId ?? null;
  if (last && last.id !== leafId) {
    const timestamp = last.timestamp || NO_TIME;
    entries.push({ type: "custom", id: nextId(), parentId: leafId, timestamp, customType: CUSTOM_TYPES.move });
  }
  return entries;
}

function idSource(steps: Step[], seed: string): () => string {
  const taken = new Set<string | undefined>();
  for (const { drafts } of steps) for (const { id } of drafts) taken.add(id);
  let ordinal = 0;
  return () => {
    let id: string;
    do id = derivedId(seed, ordinal++);
    while (taken.has(id));
    return id;
  };
}
