import type { JsonObject, Problem } from "@baton/session-format";
import { textOf } from "../loose-json.ts";

/** A record in Claude Code's own tree. */
export interface Link {
  record: JsonObject;
  line: number;
  time: string;
  parent: Link | undefined;
}

export interface Arrangement {
  /** Parents come before their children, here and in each sidechain. */
  main: Link[];
  sidechains: Link[][];
  problems: Problem[];
}

/** Claude Code's links are imperfect. This makes one tree of the main conversation and one of each sidechain. */
export class LinkIndex {
  readonly #links: Link[] = [];
  readonly #byUuid = new Map<unknown, Link>();
  readonly #problems: Problem[] = [];

  has(uuid: unknown): boolean {
    return this.#byUuid.has(uuid);
  }

  add(record: JsonObject, line: number, time: string): void {
    const earlier = this.#byUuid.get(record.uuid);
    if (earlier && payload(earlier.record) === payload(record)) return;
    if (earlier) {
      this.#problems.push({
        kind: "repeated-id",
        line,
        message: `repeats the id on line ${earlier.line}; both are kept`,
      });
    }
    const link = { record, line, time, parent: this.#byUuid.get(parentUuid(record)) };
    this.#links.push(link);
    if (textOf(record.uuid)) this.#byUuid.set(record.uuid, link);
  }

  arrange(): Arrangement {
    const main: Link[] = [];
    const sidechains: Link[][] = [];
    const byAgent = new Map<unknown, Link[]>();
    const laneOf = new Map<Link | undefined, Link[]>();
    const laneFor = ({ record, parent }: Link): Link[] => {
      if (record.isSidechain !== true) return main;
      const inherited = laneOf.get(parent);
      if (inherited && inherited !== main) return inherited;
      const isStart = !record.agentId && (parent || !parentUuid(record));
      const lane = (isStart ? undefined : byAgent.get(record.agentId)) ?? [];
      if (lane.length === 0) sidechains.push(lane);
      byAgent.set(record.agentId, lane);
      return lane;
    };

    for (const start of this.#links) {
      // A parent can be written after its child.
      const unplaced = new Set<Link>();
      for (let link: Link | undefined = start; link && !laneOf.has(link) && !unplaced.has(link); link = link.parent) {
        unplaced.add(link);
        link.parent ??= this.#byUuid.get(parentUuid(link.record));
      }
      for (const link of [...unplaced].reverse()) {
        const lane = laneFor(link);
        if (laneOf.get(link.parent) !== lane) this.#attachAbove(link, lane, laneOf.has(link.parent));
        lane.push(link);
        laneOf.set(link, lane);
      }
    }
    return { main, sidechains, problems: this.#problems };
  }

  /** A second root, a missing parent or a cycle would otherwise strand all that came before. */
  #attachAbove(link: Link, lane: Link[], parentIsPlaced: boolean): void {
    const { line, parent, record } = link;
    link.parent = lane.at(-1);
    if (parent && !parentIsPlaced && record.parentUuid) {
      this.#problems.push({ kind: "parent-cycle", line, message: "is its own ancestor; attached to the record above" });
    } else if (!parent && link.parent && record.parentUuid) {
      this.#problems.push({
        kind: "missing-parent",
        line,
        message: "its parent is missing; attached to the record above",
      });
    }
  }
}

const parentUuid = (record: JsonObject): string | undefined =>
  textOf(record.parentUuid) ?? textOf(record.logicalParentUuid);

/** Resuming and compacting write records again with another session id, parent or usage. */
function payload({ type, message, attachment, content }: JsonObject): string {
  return JSON.stringify([type, (message as JsonObject | undefined)?.content, attachment, content]);
}
