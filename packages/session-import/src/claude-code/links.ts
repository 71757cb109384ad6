import type { JsonObject, Problem } from "@baton/session-format";
import type { SourceRecord } from "../source-record.ts";
import type { Draft } from "../transcript.ts";
import type { TreeStep } from "./turn-tree.ts";

/** A record in Claude Code's own tree, with as much of it as linking takes. */
export interface Link {
  source: SourceRecord;
  /** An aside is kept and is no message. A carrier only passes on the chain. */
  kind: "reply" | "user" | "summary" | "boundary" | "queued" | "command" | "aside" | "carrier";
  /** The id that it names, until its record is found. */
  parent: Link | string | undefined;
  /** Undefined outside a sidechain. Empty in one whose agent has no id. */
  agent: string | undefined;
  isTeammate: boolean;
  /** For a reply: what its fragments share, its model and its calls. */
  reply?: { id: string | undefined; model: string | undefined; calls: string[] };
  /** Its tool results, or the aside itself. */
  drafts?: Draft[];
  /** For a user record: whether it has more than tool results. */
  hasInput?: boolean;
  /** Prompts that were typed while Claude worked, and reached it just before this record. */
  queued: SourceRecord[] | undefined;
  /** The conversation that it is part of, once that is settled. */
  lane: Link[] | undefined;
  /** The step that its children follow, once it is read. */
  step: TreeStep | undefined;
}

export interface Arrangement {
  /** Parents come before their children, here and in each sidechain. */
  main: Link[];
  sidechains: Link[][];
  problems: Problem[];
  /** Whether some record other than the first has no parent in the file. */
  hasGap: boolean;
}

export const parentOf = ({ parent }: Link): Link | undefined => (typeof parent === "string" ? undefined : parent);

/** Claude Code's links are imperfect. This makes one tree of the main conversation and one of each sidechain. */
export class LinkIndex {
  readonly #links: Link[] = [];
  readonly #byUuid = new Map<unknown, Link>();
  readonly #problems: Problem[] = [];
  /** The records that were written again since the last new one. */
  readonly #repeated = new Set<Link | string | undefined>();
  #hasGap = false;

  get(uuid: unknown): Link | undefined {
    return this.#byUuid.get(uuid);
  }

  /** Resuming and compacting write records again, with another session id, parent or usage. */
  holds(record: JsonObject): boolean {
    const earlier = this.#byUuid.get(record.uuid);
    return earlier !== undefined && payload(earlier.source.read()) === payload(record);
  }

  /** Notes the record if it is one that was added before. */
  isRepeat(record: JsonObject): boolean {
    if (!this.holds(record)) return false;
    this.#repeated.add(this.#byUuid.get(record.uuid));
    return true;
  }

  add(link: Link): void {
    const { id, line } = link.source;
    const parent = this.#byUuid.get(link.parent);
    // Progress can be most of a file's records. Its children may as well be its parent's.
    if (link.kind === "carrier" && parent && parent.agent === link.agent) {
      if (id) this.#byUuid.set(id, parent);
      return;
    }
    const earlier = this.#byUuid.get(id);
    if (earlier) {
      const message = `repeats the id on line ${earlier.source.line}; both are kept`;
      this.#problems.push({ kind: "repeated-id", line, message });
    }
    link.parent = parent ?? link.parent;
    // A compaction that names a record just written again follows all that was said, not that record alone.
    if (link.kind === "boundary" && this.#repeated.has(link.parent)) link.parent = undefined;
    if (this.#repeated.size > 0 && link.kind !== "carrier") this.#repeated.clear();
    this.#links.push(link);
    if (id) this.#byUuid.set(id, link);
  }

  arrange(): Arrangement {
    const main: Link[] = [];
    const sidechains: Link[][] = [];
    const byAgent = new Map<unknown, Link[]>();
    const laneFor = (link: Link): Link[] => {
      if (link.agent === undefined) return main;
      const inherited = parentOf(link)?.lane;
      if (inherited && inherited !== main) return inherited;
      const isStart = !link.agent && typeof link.parent !== "string";
      const lane = (isStart ? undefined : byAgent.get(link.agent)) ?? [];
      if (lane.length === 0) sidechains.push(lane);
      byAgent.set(link.agent, lane);
      return lane;
    };

    const place = (link: Link): void => {
      const lane = laneFor(link);
      if (parentOf(link)?.lane !== lane) this.#attachAbove(link, lane);
      lane.push(link);
      link.lane = lane;
    };

    for (const start of this.#links) {
      if (!start.lane && parentOf(start)?.lane) place(start);
      if (start.lane) continue;
      // A parent can be written after its child.
      const unplaced = new Set<Link>();
      for (let link: Link | undefined = start; link && !link.lane && !unplaced.has(link); link = parentOf(link)) {
        unplaced.add(link);
        if (typeof link.parent === "string") link.parent = this.#byUuid.get(link.parent) ?? link.parent;
      }
      for (const link of [...unplaced].reverse()) place(link);
    }
    return { main, sidechains, problems: this.#problems, hasGap: this.#hasGap };
  }

  /** A second root, a missing parent or a cycle would otherwise strand all that came before. */
  #attachAbove(link: Link, lane: Link[]): void {
    const { parent, kind, source } = link;
    link.parent = lane.at(-1);
    this.#hasGap ||= link !== this.#links[0] && source.id !== undefined;
    // Bookkeeping often names a parent that was never written, and no message is lost with it.
    if (kind !== "reply" && kind !== "user") return;
    const report = (kind: Problem["kind"], fault: string): number =>
      this.#problems.push({ kind, line: source.line, message: `${fault}; attached to the record above` });
    if (typeof parent === "object" && !parent.lane) report("parent-cycle", "is its own ancestor");
    else if (typeof parent === "string" && link.parent) report("missing-parent", "its parent is missing");
  }
}

function payload({ type, message, attachment, content }: JsonObject): string {
  return JSON.stringify([type, (message as JsonObject | undefined)?.content, attachment, content]);
}
