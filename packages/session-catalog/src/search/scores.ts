// The ranking's arithmetic. A term's weight is its share of the query, so a usual turn that has each term once scores 0.5.
import type { Kind } from "../text-index/blocks.ts";
import { fitOf, type Place, type WeighedTerm } from "./places.ts";
import { isQuestion } from "./question.ts";

/** What a match counts for in each kind of text. */
export const WORTH: Record<Kind, number> = {
  said: 1,
  arguments: 0.4,
  failure: 0.3,
  output: 0.25,
  file: 0.25,
  private: 0.25,
  listing: 0.05,
  lookup: 0,
};
/** In characters. */
export const USUAL_TURN = 2000;
/** So many pairs of words in the query's order are no chance: it was pasted from there. */
export const PASTED_FROM_PAIRS = 3;
const LONGEST_ECHO = 200;
const ECHO_WORTH = 0.1;

/** From 0 towards 1, and half at `enough`. This is bm25's curve. */
const saturated = (count: number, enough: number): number => count / (count + enough);

const pasted = ({ pairs, pairedShare }: Place): number => (pairs >= PASTED_FROM_PAIRS ? pairedShare : 0);

/** A block that has not been read, by the index. In a tool's long text, hardly more than one term is in one place. */
export const estimate = ({ kind, share, rarest }: { kind: Kind; share: number; rarest: number }): number =>
  (WORTH[kind] * (kind === "said" ? share : rarest + (share - rarest) / 4)) / 2;

/** Whether a text only asks what the query asks. That is no answer, however well it matches. */
export const isEcho = ({ text, share }: Place, asked: { isQuestion: boolean }): boolean =>
  asked.isQuestion && share > 0.9 && text.length < LONGEST_ECHO && isQuestion(text);

/** A turn by bm25, and more for terms that stand together as in the query. */
export function turnScore(
  places: Place[],
  length: number,
  asked: { terms: WeighedTerm[]; isQuestion: boolean },
): number {
  const { terms } = asked;
  const counts = terms.map(() => 0);
  let together = 0;
  for (const place of places) {
    const worth = isEcho(place, asked) ? ECHO_WORTH : 1;
    for (const { term, spelling } of place.marks) (counts[term] as number) += worth * spelling.worth;
    if (worth === 1) together = Math.max(together, place.pairedShare / 2 + pasted(place));
  }
  const enough = 0.25 + (0.75 * length) / USUAL_TURN;
  return terms.reduce((sum, { weight }, at) => sum + weight * saturated(counts[at] as number, enough), together);
}

/** A tool's text by its one best place, since a long output has most words somewhere. */
export const toolScore = (kind: Kind, places: Place[]): number =>
  places.reduce(
    (most, one) => Math.max(most, (WORTH[kind] * fitOf(one)) / 2 + (kind === "listing" ? 0 : pasted(one))),
    0,
  );

/** What a session as a whole adds for a term. `count` is of its turns that have it, and `size` its turns over the mean. */
export const sessionScore = (weight: number, count: number, size: number): number =>
  (weight * saturated(count, 1.5 + 1.5 * size)) / 2;
