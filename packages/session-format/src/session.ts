import { SessionFormatError } from "./errors.ts";
import { decodeLine, encodeLine, type JsonObject } from "./json-line.ts";
import type { Problem } from "./problem.ts";
import { type Entry, entrySchema } from "./schema/entry.ts";
import type { SessionHeader } from "./schema/header.ts";

/** An entry's place in the tree. A session holds these, and reads an entry's body only when asked. */
export interface EntryNode {
  readonly id: string;
  readonly parentId: string | null;
  readonly type: Entry["type"];
  /** About how many bytes the entry's line takes. */
  readonly size: number;
  /** A message's role, if the source knows it without reading the entry. */
  readonly role?: string;
}

export interface SessionSource {
  header: SessionHeader;
  /** In file order. Ids are unique, every parent is among them, and there is no cycle. */
  nodes: readonly EntryNode[];
  problems?: readonly Problem[];
  notes?: readonly Problem[];
  /** The node's entry as one line of version 3 JSON, without a newline. */
  line(node: EntryNode): Uint8Array;
  /** @internal The node's entry, if the source built it from checked parts and need not print it to give it. */
  built?(node: EntryNode): Entry | undefined;
}

/** Indexing a long session costs as much as dozens of searches through it, and a resume needs only a few. */
const SEARCHES_BEFORE_INDEX = 16;

/** A session to read: its header, its tree, and entries on demand. */
export class Session {
  readonly header: SessionHeader;
  readonly problems: readonly Problem[];
  /** What was unusual in the file and cost nothing, such as bookkeeping of an unknown type. No cause for a warning. */
  readonly notes: readonly Problem[];
  readonly #nodes: EntryNode[];
  readonly #line: SessionSource["line"];
  readonly #built: SessionSource["built"];
  /** Kept, since a resume asks for it half a dozen times. */
  #activePath: EntryNode[] | undefined;
  #positions: Map<string, number> | undefined;
  #searches = 0;

  constructor(source: SessionSource) {
    this.header = source.header;
    this.problems = source.problems ?? [];
    this.notes = source.notes ?? [];
    this.#nodes = [...source.nodes];
    this.#line = source.line;
    this.#built = source.built;
  }

  /** Every entry of every branch, in file order. */
  get nodes(): readonly EntryNode[] {
    return this.#nodes;
  }

  /** The end of the active branch, which is always the last entry. Null in an empty session. */
  get leafId(): string | null {
    return this.#nodes.at(-1)?.id ?? null;
  }

  node(id: string | null | undefined): EntryNode | undefined {
    return this.#nodes[this.#positionOf(id)];
  }

  /** The branch from its root through `leafId`. */
  path(leafId: string | null = this.leafId): EntryNode[] {
    if (leafId !== this.leafId) return this.#pathTo(leafId);
    this.#activePath ??= this.#pathTo(leafId);
    return this.#activePath.slice();
  }

  /** The entry as stored, for copying: unknown and odd fields are all there. Do not change the bytes. */
  line(node: EntryNode): Uint8Array {
    try {
      const line = this.#line(node);
      if (line) return line;
    } catch (error) {
      // Looking the node up first would cost every read a search.
      if (!(error instanceof TypeError) || this.node(node?.id)) throw error;
    }
    const given = typeof node === "object" && node ? "an object that is none of them" : JSON.stringify(node);
    throw new TypeError(`Expected one of this session's nodes, from nodes, path() or node(id), but got ${given}`);
  }

  /** The entry as stored, parsed but not checked, for a copy that changes a field. */
  record(node: EntryNode): JsonObject {
    const record = decodeLine(this.line(node));
    if (record?.id === node.id && record.parentId === node.parentId && record.type === node.type) return record;
    throw new SessionFormatError("unreadable-entry", "An entry is damaged, or its file changed while it was open");
  }

  /** The entry for use: every field has the type it declares. */
  entry(node: EntryNode): Entry {
    return entrySchema.parse(this.record(node));
  }

  /** @internal As `entry`, several times faster for an imported session. Its parts are shared: do not change them. */
  sharedEntry(node: EntryNode): Entry {
    return this.#built?.(node) ?? this.entry(node);
  }

  *entries(nodes: readonly EntryNode[] = this.#nodes): Generator<Entry> {
    for (const node of nodes) yield this.entry(node);
  }

  /** For a log that owns this session: takes in a new last entry, whose line the source can now give. */
  grow(node: EntryNode): void {
    if (node.parentId === this.leafId) this.#activePath?.push(node);
    else this.#activePath = undefined;
    this.#positions?.set(node.id, this.#nodes.length);
    this.#nodes.push(node);
  }

  #pathTo(leafId: string | null): EntryNode[] {
    const path: EntryNode[] = [];
    for (let at = this.#positionOf(leafId); at !== -1; ) {
      const node = this.#nodes[at] as EntryNode;
      path.push(node);
      at = this.#nodes[at - 1]?.id === node.parentId ? at - 1 : this.#positionOf(node.parentId);
    }
    return path.reverse();
  }

  #positionOf(id: string | null | undefined): number {
    if (typeof id !== "string") return -1;
    if (this.#searches++ < SEARCHES_BEFORE_INDEX) return this.#nodes.findLastIndex((node) => node.id === id);
    this.#positions ??= new Map(this.#nodes.map((node, at) => [node.id, at]));
    return this.#positions.get(id) ?? -1;
  }
}

/** A session in memory from entries that already form a tree, the active branch's end last. */
export function createSession(header: SessionHeader, entries: Iterable<Entry>): Session {
  const lines = new Map<string, Uint8Array>();
  const nodes: EntryNode[] = [];
  for (const entry of entries) {
    const { id, parentId, type } = entry;
    if (lines.has(id) || (parentId !== null && !lines.has(parentId))) {
      throw new SessionFormatError("unreadable-entry", "Each entry needs an id of its own and a parent before it");
    }
    const line = encodeLine({ ...{ type, id, parentId }, ...entry });
    lines.set(id, line);
    nodes.push({ id, parentId, type, size: line.length });
  }
  return new Session({ header, nodes, line: (node) => lines.get(node.id) as Uint8Array });
}
