import type { EntryNode } from "../session.ts";
import type { Slot } from "./linker.ts";

/**
 * The entries of a file for as long as they need no repair: one to a line after the header, back to back, each with a
 * new id and a parent above it. That is nearly every file, and it takes half the memory of slots and no linking.
 */
export class SoundRun {
  readonly nodes: EntryNode[] = [];
  readonly #positions = new Map<string, number>();
  /** Where each entry starts, and then where the next one would. */
  readonly #offsets: number[] = [];

  /** Where the first entry starts, if the run goes on to the end of an input of this size. */
  startIfEndsAt(size: number): number | undefined {
    return this.#offsets.at(-1) === size ? this.#offsets[0] : undefined;
  }

  /** False if the entry does not continue the run, which is then good only for `slots`. */
  take({ id, namedParent, type, offset, size, line, ordinal, rewritten }: Slot): boolean {
    const { nodes } = this;
    const at = nodes.length;
    if (rewritten || namedParent === undefined || line !== at + 2 || ordinal !== at + 1) return false;
    if (at > 0 && offset !== this.#offsets[at]) return false;
    const parentId = namedParent === null ? null : this.#idAbove(namedParent);
    if (parentId === undefined || this.#positions.set(id, at).size === at) return false;
    nodes.push({ id, parentId, type, size } as EntryNode);
    if (at === 0) this.#offsets.push(offset);
    this.#offsets.push(offset + size + 1);
    return true;
  }

  line(node: EntryNode, read: (offset: number, size: number) => Uint8Array): Uint8Array {
    const at = this.#positions.get(node.id) as number;
    const { size } = this.nodes[at] as EntryNode;
    return read(this.#offsets[at] as number, size);
  }

  /** The slots that were taken, for a file that needs the linker after all. */
  slots(): Slot[] {
    return this.nodes.map(({ id, parentId, type, size }, at) => ({
      id,
      namedParent: parentId,
      parent: undefined,
      type,
      offset: this.#offsets[at] as number,
      size,
      line: at + 2,
      ordinal: at + 1,
      rewritten: false,
    }));
  }

  /** The parent's own string, so that a copy is not kept and a walk up the tree compares addresses. */
  #idAbove(id: string): string | undefined {
    const last = this.nodes[this.nodes.length - 1];
    return last?.id === id ? last.id : this.nodes[this.#positions.get(id) ?? -1]?.id;
  }
}
