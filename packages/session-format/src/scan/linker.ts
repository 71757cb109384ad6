import { derivedId } from "../derived-id.ts";
import type { Problem, ProblemKind } from "../problem.ts";

/** An entry as the scanner found it. */
export interface Slot {
  id: string;
  /** The parent that the line names; undefined if it has no such field, as in version 1. */
  namedParent: string | null | undefined;
  parent: Slot | undefined;
  type: string;
  offset: number;
  size: number;
  line: number;
  /** Its rank among the file's records, lost ones too. Version 1 compactions point by this. */
  ordinal: number;
  /** Whether the stored line differs from the entry's version 3 form. */
  rewritten: boolean;
}

export interface Links {
  problems: Problem[];
  byId: ReadonlyMap<string, Slot>;
  /** The id that a reference on `from`'s line means, after repairs. */
  resolve(id: string, from: Slot): string;
  /** The id of the entry that followed a lost one. */
  heirOf(id: string): string | undefined;
}

/** Gives every slot a unique id and a parent that exists, with no cycle, and reports what that took. */
export function linkSlots(slots: readonly Slot[]): Links {
  const found: [Slot, ProblemKind, string][] = [];
  const byId = new Map<string, Slot>();
  const repeats = new Map<string, Slot[]>();
  const waiting: number[] = [];

  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index] as Slot;
    const above = slots[index - 1];
    if (slot.namedParent === undefined || slot.namedParent === above?.id) slot.parent = above;
    else if (slot.namedParent !== null) {
      slot.parent = byId.get(slot.namedParent);
      if (!slot.parent) waiting.push(index);
    }
    // The last holder keeps a repeated id, as in pi, so what is appended under the leaf links up in both.
    const earlier = byId.get(slot.id);
    if (earlier) {
      const holders = repeats.get(slot.id) ?? [earlier];
      holders.push(slot);
      repeats.set(slot.id, holders);
      let attempt = holders.length;
      do earlier.id = derivedId(slot.id, attempt++);
      while (byId.has(earlier.id));
      earlier.rewritten = true;
      byId.set(earlier.id, earlier);
      found.push([slot, "repeated-id", `repeats the id on line ${earlier.line}; both entries are kept`]);
    }
    byId.set(slot.id, slot);
  }

  const heirs = new Map<string, Slot>();
  const rootOf = rootFinder();
  for (const index of waiting) {
    const slot = slots[index] as Slot;
    const named = byId.get(slot.namedParent as string);
    if (named && rootOf(named) !== slot) {
      slot.parent = named;
      continue;
    }
    const above = slots[index - 1];
    slot.parent = above && rootOf(above) !== slot ? above : undefined;
    const repair = slot.parent ? "attached to the entry above" : "made a root";
    if (named) found.push([slot, "parent-cycle", `its parents form a cycle; ${repair}`]);
    else {
      found.push([slot, "missing-parent", `its parent is missing; ${repair}`]);
      if (!heirs.has(slot.namedParent as string)) heirs.set(slot.namedParent as string, slot);
    }
  }

  return {
    problems: found.map(([slot, kind, message]) => ({ kind, line: slot.line, message, entryId: slot.id })),
    byId,
    resolve(id, from) {
      const holders = repeats.get(id) ?? [];
      return holders[firstFrom(holders, from.ordinal) - 1]?.id ?? id;
    },
    heirOf: (id) => heirs.get(id)?.id,
  };
}

/** The index of the first slot whose ordinal is `ordinal` or more. */
export function firstFrom(slots: readonly Slot[], ordinal: number): number {
  let low = 0;
  for (let high = slots.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((slots[middle] as Slot).ordinal < ordinal) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Remembers each walk, so that many repairs on one long chain stay linear. */
function rootFinder(): (slot: Slot) => Slot {
  const shortcuts = new Map<Slot, Slot>();
  return (slot) => {
    const walked: Slot[] = [];
    let root = slot;
    while (root.parent) {
      walked.push(root);
      root = shortcuts.get(root) ?? root.parent;
    }
    for (const step of walked) shortcuts.set(step, root);
    return root;
  };
}
