import type { Passage } from "../text-index/blocks.ts";
import type { Mark, Marker } from "./marker.ts";
import type { Spelling, Term } from "./terms.ts";

/** In characters. It leaves a snippet room for the start of the sentence. */
const LONGEST_PLACE = 300;
/** Room for a few common words between two terms. */
const WIDEST_GAP = 16;

export type WeighedTerm = Term & { weight: number };

/** The stretch of a text that has most of the query. */
export interface Place {
  /** The whole text, in the Unicode form that matches, and all its marks. */
  text: string;
  marks: Mark[];
  start: number;
  end: number;
  /** A bit for each term in the stretch. */
  terms: number;
  /** Their share of the query. */
  share: number;
  /** How many of them stand right after the term that they follow in the query, and the share of those pairs. */
  pairs: number;
  pairedShare: number;
}

export type PassagePlace = Place & { passage: Passage };

export const fitOf = ({ share, pairedShare }: Place): number => share + pairedShare;

/** The index takes such forms as `ｱ` and `ﬁ` for the plain ones. A text is shown in those only if nothing else matches. */
export function placeIn(original: string, terms: WeighedTerm[], marksIn: Marker, only?: Spelling[]): Place | undefined {
  const asItIs = marksIn(original, only);
  const text = asItIs.length > 0 ? original : original.normalize("NFKC");
  const marks = text === original ? asItIs : marksIn(text, only);
  if (marks.length === 0) return undefined;
  const termAt = (at: number): WeighedTerm => terms[(marks[at] as Mark).term] as WeighedTerm;
  const partners = marks.map(({ start }, at) => {
    for (let before = at - 1; before >= Math.max(at - 4, 0); before--) {
      const gap = start - (marks[before] as Mark).end;
      if (gap >= 0 && gap <= WIDEST_GAP && termAt(at).follows.has(termAt(before))) return before;
    }
    return -1;
  });

  let best: Place | undefined;
  for (let first = 0; first < marks.length; first++) {
    const { start } = marks[first] as Mark;
    const place = { text, marks, start, end: start, terms: 0, share: 0, pairs: 0, pairedShare: 0 };
    for (let at = first, paired = 0; at < marks.length; at++) {
      const { term, end, spelling } = marks[at] as Mark;
      if (at > first && end > start + LONGEST_PLACE) break;
      const bit = 1 << term;
      const partner = partners[at] as number;
      if (!(place.terms & bit)) {
        place.terms |= bit;
        place.share += termAt(at).weight * spelling.worth;
        place.end = Math.max(place.end, end);
      }
      if (partner >= first && !(paired & bit)) {
        paired |= bit;
        place.pairs++;
        place.pairedShare += (termAt(at).weight + termAt(partner).weight) / 2;
        place.end = Math.max(place.end, end);
      }
    }
    // Of equal places the first stays, however their sums were rounded.
    if (!best || fitOf(place) > fitOf(best) + 1e-9) best = place;
  }
  return best;
}
