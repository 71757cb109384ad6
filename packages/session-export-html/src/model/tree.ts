import type { Fact } from "./facts.ts";

/** The branches of a session. Entries are positions in the file; -1 stands above the roots. */
export class Tree {
  /** Every entry once: the active branch, then what each other branch adds, the latest first. */
  readonly chains: number[][] = [];
  readonly #facts: readonly Fact[];
  readonly #tips: Int32Array;
  readonly #live: Uint8Array;
  readonly #firstChild: Int32Array;
  readonly #forks = new Map<number, number[]>();

  constructor(facts: readonly Fact[]) {
    this.#facts = facts;
    this.#tips = new Int32Array(facts.length).fill(-1);
    this.#live = new Uint8Array(facts.length);
    this.#firstChild = new Int32Array(facts.length + 1).fill(-1);
    const last = facts.length - 1;
    for (let start = last; start >= 0; start--) {
      const { kind } = facts[start] as Fact;
      if (start !== last && (kind === "bookkeeping" || kind === "move")) continue;
      for (let at = start; at !== -1 && !this.#live[at]; at = this.parentOf(at)) this.#live[at] = 1;
    }
    for (let at = 0; at <= last; at++) if (this.#live[at]) this.#addChild(at);

    this.#addChain(last);
    for (let at = last; at >= 0; at--) if (this.#live[at] && this.#firstChild[at + 1] === -1) this.#addChain(at);
    for (let at = last; at >= 0; at--) this.#addChain(at);
  }

  /** The branches that a reader would count. */
  get branchCount(): number {
    return this.chains.filter((chain) => chain.some((at) => this.leadsToContent(at))).length;
  }

  parentOf(at: number): number {
    return this.#facts[at]?.parent ?? at - 1;
  }

  /** False for a stray label or move, which is no branch to a reader. */
  leadsToContent(at: number): boolean {
    return this.#live[at] === 1;
  }

  /** The ways on from an entry, in file order. */
  childrenOf(at: number): number[] {
    const first = this.#firstChild[at + 1] as number;
    return this.#forks.get(at) ?? (first === -1 ? [] : [first]);
  }

  /** Whether the entry is one of several ways on from its parent. */
  startsBranch(at: number): boolean {
    return this.#forks.has(this.parentOf(at)) && this.leadsToContent(at);
  }

  /** The end of the branch to show for an entry: the active one if it is on it, else the latest. */
  tipOf(at: number): number {
    return this.#tips[at] ?? -1;
  }

  path(tip: number): number[] {
    const path: number[] = [];
    for (let at = tip; at !== -1; at = this.parentOf(at)) path.push(at);
    return path.reverse();
  }

  #addChild(child: number): void {
    const parent = this.parentOf(child);
    const first = this.#firstChild[parent + 1] as number;
    if (first === -1) this.#firstChild[parent + 1] = child;
    else if (!this.#forks.get(parent)?.push(child)) this.#forks.set(parent, [first, child]);
  }

  #addChain(tip: number): void {
    const chain: number[] = [];
    for (let at = tip; this.#tips[at] === -1; at = this.parentOf(at)) {
      this.#tips[at] = tip;
      chain.push(at);
    }
    if (chain.length > 0) this.chains.push(chain.reverse());
  }
}
