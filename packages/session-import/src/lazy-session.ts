import {
  type Entry,
  type EntryNode,
  encodeLine,
  type Problem,
  Session,
  type SessionHeader,
} from "@baton/session-format";

const SIZE: PropertyDescriptor & ThisType<LazyNode> = {
  enumerable: true,
  get(): number {
    return this.line().length;
  },
};

/** Prints its entry only when asked: a listing reads hardly any. */
class LazyNode implements EntryNode {
  readonly id: string;
  readonly parentId: string | null;
  readonly type: Entry["type"];
  declare readonly size: number;
  #held: Entry | Uint8Array;

  constructor(entry: Entry) {
    this.id = entry.id;
    this.parentId = entry.parentId;
    this.type = entry.type;
    this.#held = entry;
    // Its own property, so that a copy made by spreading has it.
    Object.defineProperty(this, "size", SIZE);
  }

  line(): Uint8Array {
    if (!(this.#held instanceof Uint8Array)) this.#held = encodeLine(this.#held);
    return this.#held;
  }
}

export function sessionOf(header: SessionHeader, entries: Entry[], problems: Problem[]): Session {
  const nodes = entries.map((entry) => new LazyNode(entry));
  // A selection of a session hands back nodes of its own making.
  const line = (node: EntryNode): Uint8Array =>
    (node instanceof LazyNode ? node : (session.node(node.id) as LazyNode)).line();
  const session = new Session({ header, nodes, problems, line });
  return session;
}
