// The index says which blocks may hold which terms, and that gives each an estimate. Only reading a block gives its
// score. So the most promising are read at once, and any other when it would make its session the next in the list.
import { passagesIn, sessionOf } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedRow } from "../text-index/indexed-rows.ts";
import { type Asked, type Candidate, candidatesIn, type Holding, holdingOf, type Lead } from "./candidates.ts";
import { copiesIn } from "./copies.ts";
import type { FoundTerm } from "./look-up.ts";
import { placeIn } from "./places.ts";
import { PASTED_FROM_PAIRS, toolScore, turnScore } from "./scores.ts";

/** A session that lacks a term is listed only above so many that have them all, and with such a share of the best score among its like. */
const PARTIAL = { above: 5, share: 0.5 };
const KEYWORDS = 3;
const READ_AT_ONCE = { turns: 48, tools: 16, ofOneSession: 4 };
/** The parts of a lone name or path are no match for it, unless it is too long to be remembered exactly. */
const MOST_EXACT_PARTS = 4;

export interface Ranked extends Candidate {
  missing: FoundTerm[];
}

/** The best sessions, and how many match, for which the rest are taken at the index's word. Ties keep their order. */
export function rank(
  database: Database,
  rows: IndexedRow[],
  asked: Asked,
  limit: number,
): { ranked: Ranked[]; total: number } {
  const { terms, marksIn } = asked;
  const copies = copiesIn(database, rows);
  const candidates = candidatesIn(database, rows, asked, copies);
  const typed = terms.reduce((bits, { shape }, at) => (shape === "part" ? bits : bits | (1 << at)), 0);
  const parts = terms.filter(({ shape }) => shape === "part").length;
  const partsMatch = terms.length - parts > 1 || parts > MOST_EXACT_PARTS;

  function read(lead: Lead): void {
    const start = copies.ownFrom.get(sessionOf(lead.id)) ?? 0;
    const passages = passagesIn(database, lead.id);
    const all = passages.flatMap((passage) => {
      const place = placeIn(passage.text, terms, marksIn, lead.spellings);
      return place ? Object.assign(place, { passage }) : [];
    });
    const places = all.filter(({ passage }) => passage.position >= start);
    const length = passages.reduce((sum, { text }) => sum + text.length, 0);
    const score = lead.kind === "said" ? turnScore(places, length, asked) : toolScore(lead.kind, places);
    Object.assign(lead, holdingOf(all), { any: holdingOf(places).any, places, score });
  }

  /** Reads on until each term that the index claims for the session is found, or cannot be. */
  function confirm(candidate: Candidate): void {
    let known = held(candidate, "known");
    for (const lead of candidate.leads) {
      if (lead.claimed & typed & ~known) read(lead);
      known |= lead.known;
    }
  }

  /** So that each of a few keywords has a place to be shown at. */
  function readEachTerm({ leads }: Candidate): void {
    let seen = leads.reduce((bits, { places, any }) => (places ? bits | any : bits), 0);
    for (const lead of leads) {
      if (!(lead.claimed & lead.any & typed & ~seen)) continue;
      read(lead);
      seen |= lead.any;
    }
  }

  for (const lead of mostPromising(candidates, terms)) read(lead);
  const scores = new Map(candidates.map((candidate) => [candidate, scoreOf(candidate)]));
  const scoreNow = (candidate: Candidate): number => scores.get(candidate) ?? 0;
  const ranked: Ranked[] = [];
  let [complete, least] = [0, 0];
  const isComplete = (candidate: Candidate): boolean => (held(candidate, "claimed") & typed) === typed;
  const isListed = (candidate: Candidate): boolean =>
    (partsMatch ? held(candidate, "any") : held(candidate, "any") & typed) !== 0 &&
    (isComplete(candidate) || (complete < PARTIAL.above && scoreNow(candidate) >= least));

  // The best is last.
  const waiting = candidates.sort((a, b) => scoreNow(b) - scoreNow(a)).reverse();
  let total = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const isShown = ranked.length < limit;
    if (isShown && isListed(next)) {
      const [best] = next.leads;
      if (best && !best.places) read(best);
      else confirm(next);
      const [before, score] = [scoreNow(next), scoreOf(next)];
      scores.set(next, score);
      if (score !== before || next.leads[0] !== best || held(next, "claimed") & typed & ~held(next, "known")) {
        waiting.splice(waiting.findLastIndex((other) => scoreNow(other) <= score) + 1, 0, next);
        continue;
      }
    }
    if (!isListed(next)) continue;
    const lacking = typed & ~held(next, "claimed");
    if (isShown && terms.length <= KEYWORDS) readEachTerm(next);
    if (isShown) ranked.push({ ...next, missing: terms.filter((_, at) => lacking & (1 << at)) });
    if (lacking === 0) complete++;
    else least ||= scoreNow(next) * PARTIAL.share;
    total++;
  }
  return { ranked, total };
}

const held = ({ leads, title }: Candidate, how: keyof Holding): number =>
  leads.reduce((bits, lead) => bits | lead[how], title?.[how] ?? 0);

/** Puts the best lead first. */
function scoreOf({ leads, title, overall }: Candidate): number {
  leads.sort((a, b) => b.score - a.score);
  return Math.max(leads[0]?.score ?? 0, title?.score ?? 0) + overall;
}

/** The best turns, and for a query that is long enough to have been pasted, the tools' blocks that have most of it. */
function mostPromising(candidates: Candidate[], terms: FoundTerm[]): Lead[] {
  const best = (count: number, promiseOf: (lead: Lead, overall: number) => number): Lead[] =>
    candidates
      .flatMap(({ leads, overall }) =>
        leads
          .filter((lead) => promiseOf(lead, overall) > 0)
          .map((lead) => ({ lead, promise: promiseOf(lead, overall) }))
          .sort((a, b) => b.promise - a.promise)
          .slice(0, READ_AT_ONCE.ofOneSession),
      )
      .sort((a, b) => b.promise - a.promise)
      .slice(0, count)
      .map(({ lead }) => lead);
  const turns = best(READ_AT_ONCE.turns, ({ kind, score }, overall) => (kind === "said" ? score + overall : 0));
  if (terms.length <= PASTED_FROM_PAIRS) return turns;
  // Other tool text is long, and has most words of a question by chance. Pasted text mostly has paths or names.
  const hasNames = terms.some(({ shape }) => shape !== "word");
  const asPasted = ({ kind, share }: Lead, overall: number): number => {
    if (share < 0.5 || kind === "said" || kind === "listing" || kind === "file") return 0;
    return kind === "failure" ? 1.2 * share + overall / 5 : hasNames ? share + overall / 5 : 0;
  };
  return [...turns, ...best(READ_AT_ONCE.tools, asPasted)];
}
