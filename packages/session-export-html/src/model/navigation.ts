import type { Transcript } from "./transcript.ts";

/** A line in the sidebar, which links to an entry. */
export interface NavItem {
  kind: "prompt" | "branch" | "label";
  at: number;
  text: string;
  /** A prompt's number on its branch. */
  number?: number;
  depth?: number;
}

export function outlineOf(transcript: Transcript, path: readonly number[]): NavItem[] {
  return path
    .filter((at) => transcript.fact(at).kind === "prompt")
    .map((at, index) => ({ kind: "prompt", at, text: transcript.fact(at).text ?? "", number: index + 1 }));
}

/** Every branch under the one it leaves, with the labels along each. Empty if there is neither. */
export function treeItems(transcript: Transcript): NavItem[] {
  const { tree } = transcript;
  const items: NavItem[] = [];
  const roots = tree.childrenOf(-1);
  const stack = roots.map((at) => ({ at, depth: 0 })).reverse();
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { depth } = next;
    items.push({ kind: "branch", at: next.at, text: branchTitle(transcript, next.at), depth });
    let children = [next.at];
    while (children.length === 1) {
      const at = children[0] as number;
      const label = transcript.label(at);
      if (label) items.push({ kind: "label", at, text: label, depth: depth + 1 });
      children = tree.childrenOf(at);
    }
    for (const at of children.toReversed()) stack.push({ at, depth: depth + 1 });
  }
  return items.length > 1 ? items : [];
}

/** The first words on a branch, before it parts again. */
export function branchTitle(transcript: Transcript, start: number): string {
  let empty = true;
  let children = [start];
  while (children.length === 1) {
    const at = children[0] as number;
    const { text, kind } = transcript.fact(at);
    if (text) return text;
    empty &&= kind === "move" || kind === "bookkeeping";
    children = transcript.tree.childrenOf(at);
  }
  if (transcript.tree.parentOf(start) === -1) return "Start";
  return empty && children.length === 0 ? "Ends here" : "Goes on without a prompt";
}
