import { entryText } from "@baton/session-export-text";
import { createSession, type Entry } from "@baton/session-format";
import { selectPlace } from "../find/select-place.ts";
import type { LiveSession } from "../refs/open-ref.ts";
import type { Service } from "../service.ts";
import { mask } from "../share/mask.ts";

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

/** A few entries of one branch, masked, with the requests for what lies around them. */
export function readPage(
  service: Service,
  source: LiveSession,
  { id, at, from, find, offset }: PagePlace & { id: string },
  maskText: (text: string) => string,
): object {
  const { session } = source;
  const { nodes, focus } = selectPlace(session, { at: at ?? from, around: Infinity });
  const shown = nodes.filter((node) => node === focus || entryText(session.entry(node)) !== "");
  const isAlone = at !== undefined && offset !== undefined;
  const start = Math.max((focus ? shown.indexOf(focus) : 0) - (at === undefined || isAlone ? 0 : BEFORE), 0);
  const page = shown.slice(start, start + (isAlone ? 1 : ENTRIES));
  // Masked as a part of the session, so that a password which is told for one elsewhere is known here too.
  const loose = Array.from(session.entries(page), (entry): Entry => ({ ...entry, parentId: null }));
  const masked = [...mask(service, source, createSession(session.header, loose)).session.entries()];

  const entries = page.map(({ id: entryId }, index) => {
    const text = maskText(entryText(masked[index] as Entry));
    const isFocus = at !== undefined && entryId === focus?.id;
    const length = isFocus ? LENGTH.focus : LENGTH.glimpse;
    const near = find && text.length > length ? text.toLowerCase().indexOf(find.toLowerCase()) - length / 4 : 0;
    const first = isFocus ? (offset ?? Math.max(near, 0)) : 0;
    return {
      entryId,
      time: loose[index]?.timestamp.slice(0, 24),
      skipped: first || undefined,
      text: text.slice(first, first + length).replace(/\p{Surrogate}/gu, ""),
      more: first + length < text.length ? { id, at: entryId, offset: first + length } : undefined,
    };
  });
  const pageFrom = (index: number): object => ({ id, from: shown[Math.max(index, 0)]?.id });
  const end = start + page.length;
  return {
    entries,
    position: `entries ${Math.min(start + 1, end)} to ${end} of ${shown.length}`,
    previous: start > 0 ? pageFrom(start - ENTRIES) : undefined,
    next: end < shown.length ? pageFrom(end) : undefined,
    end: end + ENTRIES < shown.length ? pageFrom(shown.length - ENTRIES) : undefined,
  };
}
