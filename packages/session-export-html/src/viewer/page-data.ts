import { type Entry, type EntryNode, LineSplitter, Session, type SessionHeader } from "@baton/session-format";
import { gunzipSync } from "fflate";
import type { Fact } from "../model/facts.ts";
import type { Overview } from "../model/transcript.ts";
import type { BlockKind } from "../page-markers.ts";

const CACHED_CHUNKS = 6;
const decoder = new TextDecoder();

const blocks = (page: Document, kind: BlockKind): Element[] => [
  ...page.querySelectorAll(`body > script[data-baton="${kind}"]`),
];

/** Synchronous, unlike DecompressionStream, because printing cannot wait. */
function unpack(block: Element | undefined): Uint8Array {
  const binary = atob(block?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return gunzipSync(bytes);
}

const readJsonLines = (page: Document, kind: BlockKind): unknown[] =>
  splitLines(unpack(blocks(page, kind)[0])).map((line) => JSON.parse(decoder.decode(line)));

/** The session in a page. Its chunks may still be on their way, and each is unpacked only when it is needed. */
export class PageData {
  readonly header: SessionHeader;
  readonly overview: Overview;
  readonly facts: Fact[];
  /** Resolves to false if the page ends before its data does. */
  readonly complete: Promise<boolean>;
  /** Wait for `complete` before reading all of it. */
  readonly session: Session;
  onArrival = (): void => {};
  /** The position of each chunk's first entry, and then the number of entries. */
  readonly #starts = [0];
  readonly #cache = new Map<number, Uint8Array[]>();
  #chunks: Element[] = [];

  constructor(page = document) {
    this.header = readJsonLines(page, "header")[0] as SessionHeader;
    const [overview, ...chunks] = readJsonLines(page, "index") as [Overview, ...Fact[][]];
    for (const { length } of chunks) this.#starts.push((this.#starts.at(-1) as number) + length);
    const facts = chunks.flat();
    this.overview = overview;
    this.facts = facts;
    const nodes = facts.map(({ id, type = "message", parent }, at): EntryNode & { at: number } => {
      return { id, type, parentId: facts[parent ?? at - 1]?.id ?? null, size: 0, at };
    });
    const line = (node: EntryNode): Uint8Array => this.#line((node as (typeof nodes)[number]).at);
    this.session = new Session({ header: this.header, nodes, problems: overview.problems, line });
    this.complete = new Promise((resolve) => this.#watch(page, resolve));
  }

  has(at: number): boolean {
    return at < (this.#starts[this.#chunks.length] ?? Number.POSITIVE_INFINITY);
  }

  entry(at: number): Entry {
    return this.session.entry(this.session.nodes[at] as EntryNode);
  }

  /** In bytes. */
  size(at: number): number {
    return this.#find(at)?.length ?? 0;
  }

  json(at: number): string {
    return decoder.decode(this.#line(at));
  }

  // Gist viewers write the page into a document that they never close, so no load event can be relied on.
  #watch(page: Document, resolve: (whole: boolean) => void): void {
    const look = (): void => {
      this.#chunks = blocks(page, "entries").filter((block) => block.nextSibling !== null);
      this.onArrival();
      if (blocks(page, "end").length === 0 && page.readyState === "loading") return;
      observer.disconnect();
      resolve(this.#chunks.length === this.#starts.length - 1);
    };
    const observer = new MutationObserver(look);
    observer.observe(page.body, { childList: true });
    if (page === document) page.addEventListener("DOMContentLoaded", look);
    else look();
  }

  #line(at: number): Uint8Array {
    const line = this.#find(at);
    if (!line) throw new Error("its data in this page is damaged");
    return line;
  }

  #find(at: number): Uint8Array | undefined {
    const chunk = this.#starts.findLastIndex((start) => start <= at);
    const lines = this.#cache.get(chunk) ?? linesOf(this.#chunks[chunk]);
    this.#cache.delete(chunk);
    this.#cache.set(chunk, lines);
    if (this.#cache.size > CACHED_CHUNKS) this.#cache.delete(this.#cache.keys().next().value as number);
    return lines[at - (this.#starts[chunk] as number)];
  }
}

/** None for a damaged block, which is then not unpacked again for each of its entries. */
function linesOf(block: Element | undefined): Uint8Array[] {
  try {
    return splitLines(unpack(block));
  } catch {
    return [];
  }
}

function splitLines(bytes: Uint8Array): Uint8Array[] {
  const lines: Uint8Array[] = [];
  new LineSplitter((line) => lines.push(line.bytes)).push(bytes);
  return lines;
}
