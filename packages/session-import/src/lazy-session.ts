import {
  type Entry,
  type EntryNode,
  encodeLine,
  type JsonObject,
  Session,
  type SessionSource,
} from "@baton/session-format";
import type { Draft } from "./transcript.ts";

/** Lines are kept once printed, up to this much, since most uses ask for each more than once. */
const KEPT_BYTES = 16 << 20;

/** A draft with its place in the tree. */
export interface PlacedDraft {
  readonly id: string;
  readonly parentId: string | null;
  readonly draft: Draft;
}

export function entryOf({ id, parentId, draft }: PlacedDraft): Entry {
  const { type, place } = draft;
  const entry = { type, id, parentId, timestamp: place.time } as Entry;
  // Several times faster than spreading, and it runs for every entry of a large file.
  const body: JsonObject = draft.body();
  for (const field in body) if (field !== "__proto__") (entry as JsonObject)[field] = body[field];
  if (entry.type === "message") (entry.message as { timestamp?: number }).timestamp ??= Date.parse(place.time);
  if (entry.type === "compaction") entry.firstKeptEntryId ||= id;
  return entry;
}

const SIZE: PropertyDescriptor & ThisType<LazyNode> = {
  enumerable: true,
  get(): number {
    return this.measure();
  },
};

/** Prints its entry only when asked: a listing reads hardly any. */
class LazyNode implements EntryNode {
  readonly id: string;
  readonly parentId: string | null;
  readonly type: Entry["type"];
  readonly role: string | undefined;
  declare readonly size: number;
  readonly #draft: Draft;
  readonly #room: { bytes: number };
  #line: Uint8Array | undefined;
  #size = 0;

  constructor({ id, parentId, draft }: PlacedDraft, room: { bytes: number }) {
    this.id = id;
    this.parentId = parentId;
    this.type = draft.type;
    this.role = draft.role;
    this.#draft = draft;
    this.#room = room;
    // Its own property, so that a copy made by spreading has it.
    Object.defineProperty(this, "size", SIZE);
  }

  measure(): number {
    return this.#size || this.line().length;
  }

  /** A draft that keeps its own id is the agent's record as it was found, and has not been checked. */
  built(): Entry | undefined {
    return this.#draft.id ? undefined : entryOf({ id: this.id, parentId: this.parentId, draft: this.#draft });
  }

  line(): Uint8Array {
    if (this.#line) return this.#line;
    const line = encodeLine(entryOf({ id: this.id, parentId: this.parentId, draft: this.#draft }));
    this.#size = line.length;
    this.#room.bytes -= line.length;
    if (this.#room.bytes >= 0) this.#line = line;
    return line;
  }
}

export function sessionOf(entries: PlacedDraft[], rest: Omit<SessionSource, "nodes" | "line">): Session {
  const room = { bytes: KEPT_BYTES };
  // A selection of a session hands back nodes of its own making.
  const line = (node: EntryNode): Uint8Array =>
    (node instanceof LazyNode ? node : (session.node(node.id) as LazyNode)).line();
  const built = (node: EntryNode): Entry | undefined => (node instanceof LazyNode ? node.built() : undefined);
  const session = new Session({ ...rest, nodes: nodesOf(entries, room), line, built });
  return session;
}

const nodesOf = (entries: PlacedDraft[], room: { bytes: number }): LazyNode[] =>
  entries.map((entry) => new LazyNode(entry, room));
