import { entryText } from "@baton/session-export-text";
import { createSession, type Entry, type EntryNode, type Session } from "@baton/session-format";
import { selectPlace } from "../find/select-place.ts";
import type { OutgoingText, WayOut } from "../way-out/way-out.ts";
import { type Answer, own, stretch } from "./answer.ts";

export interface PagePlace {
  /** An entry to show at length, with its neighbours. */
  at?: string;
  /** An entry to start at. Without either, the page is the first. */
  from?: string;
  /** With `at`: a word near which to start, if the entry is too long to show whole. */
  find?: string;
  /** With `at`: show that entry alone, from this character on. */
  offset?: number;
}

const ENTRIES = 10;
const BEFORE = 4;
/** In characters: of an entry among others, and of the one asked for. */
const LENGTH = { glimpse: 1000, focus: 6000 };

/** A few entries of one branch, with the requests for what lies around them. */
export function readPage(way: WayOut, session: Session, id: OutgoingText, place: PagePlace): Answer {
  const { at, find, offset } = place;
  let page!: ReturnType<typeof pageOf>;
  // Masking only these entries is what keeps a long session quick.
  const narrow = (selected: Session): Session => {
    page = pageOf(selected, place);
    const loose = Array.from(selected.entries(page.nodes), (entry): Entry => ({ ...entry, parentId: null }));
    return createSession(selected.header, loose);
  };
  const masked = [...way.take({ session }, { narrow }).session.entries()];
  const { nodes, shown, start, focus } = page;

  const entries = masked.map((entry, index): Answer => {
    const entryId = way.text(entry.id, "id");
    const text = way.text(entryText(entry));
    const isFocus = at !== undefined && nodes[index] === focus;
    const length = isFocus ? LENGTH.focus : LENGTH.glimpse;
    const near = find && text.length > length ? text.toLowerCase().indexOf(find.toLowerCase()) - length / 4 : 0;
    const first = isFocus ? (offset ?? Math.max(near, 0)) : 0;
    return {
      entryId,
      time: stretch(way.text(entry.timestamp), 0, 24),
      skipped: first || undefined,
      text: stretch(text, first, first + length),
      more: first + length < text.length ? { id, at: entryId, offset: first + length } : undefined,
    };
  });
  const pageFrom = (index: number): Answer => ({ id, from: way.text(shown[Math.max(index, 0)]?.id ?? "", "id") });
  const end = start + nodes.length;
  return {
    entries,
    position: own(`entries ${Math.min(start + 1, end)} to ${end} of ${shown.length}`),
    previous: start > 0 ? pageFrom(start - ENTRIES) : undefined,
    next: end < shown.length ? pageFrom(end) : undefined,
    end: end + ENTRIES < shown.length ? pageFrom(shown.length - ENTRIES) : undefined,
  };
}

/** The page's `nodes` begin at `start` among all that are `shown` of its branch. */
function pageOf(
  session: Session,
  { at, from, offset }: PagePlace,
): { nodes: EntryNode[]; shown: EntryNode[]; start: number; focus?: EntryNode } {
  const { nodes, focus } = selectPlace(session, { at: at ?? from, around: Infinity });
  const shown = nodes.filter((node) => node === focus || entryText(session.entry(node)) !== "");
  const isAlone = at !== undefined && offset !== undefined;
  const start = Math.max((focus ? shown.indexOf(focus) : 0) - (at === undefined || isAlone ? 0 : BEFORE), 0);
  return { nodes: shown.slice(start, start + (isAlone ? 1 : ENTRIES)), shown, start, focus };
}
