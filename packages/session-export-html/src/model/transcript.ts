import type { Cost, Entry, Problem, SystemState, Totals } from "@baton/session-format";
import type { Fact } from "./facts.ts";
import { Tree } from "./tree.ts";

export interface Overview {
  title: string;
  /** The earliest and the latest time, in milliseconds. */
  period: [number, number] | undefined;
  totals: Totals;
  /** In place of the totals' own, if the page was made with a way to estimate it. */
  cost?: Cost;
  labels: [entryId: string, label: string][];
  problems: readonly Problem[];
  system: SystemState;
}

/** An entry's name in a link. It needs no escaping in a URL, and different ids never share one. */
export const anchorOf = (id: string): string => `entry-${id.replace(/[^\w-]/g, (char) => `.${char.charCodeAt(0)}.`)}`;

/** A session as the page sees it. Entries go by their position in the file. */
export class Transcript {
  readonly overview: Overview;
  readonly facts: readonly Fact[];
  readonly entry: (at: number) => Entry;
  readonly tree: Tree;
  readonly #labels: Map<string, string>;
  readonly #problems = new Map<string | undefined, Problem[]>();

  constructor(overview: Overview, facts: readonly Fact[], entry: (at: number) => Entry) {
    this.overview = overview;
    this.facts = facts;
    this.entry = entry;
    this.tree = new Tree(facts);
    this.#labels = new Map(overview.labels);
    for (const problem of overview.problems) {
      if (!this.#problems.get(problem.entryId)?.push(problem)) this.#problems.set(problem.entryId, [problem]);
    }
  }

  /** Whether a time of day alone would be ambiguous. */
  get spansDays(): boolean {
    const [start, end] = this.overview.period ?? [0, 0];
    return end - start > 24 * 3_600_000;
  }

  fact(at: number): Fact {
    return this.facts[at] as Fact;
  }

  anchor(at: number): string {
    return anchorOf(this.fact(at).id);
  }

  /** The position of the entry with this id or anchor, or -1. */
  find(name: string): number {
    return this.facts.findIndex(({ id }) => id === name || anchorOf(id) === name);
  }

  label(at: number): string | undefined {
    return this.#labels.get(this.fact(at).id);
  }

  /** The damage just before an entry, or with no entry, after the last one. */
  problemsAt(at?: number): Problem[] | undefined {
    return this.#problems.get(at === undefined ? undefined : this.fact(at).id);
  }
}
