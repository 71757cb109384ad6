import { printable } from "@baton/session-format";
import type { Hit } from "../row.ts";
import { passagesIn } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import type { IndexedText } from "../text-index/indexed-rows.ts";
import type { Mark } from "./marks.ts";
import { blocksOf, type Matches, type Ranked, worthOfBlock } from "./rank.ts";

const MOST_HITS = 3;
const BEFORE = 40;
const LENGTH = 160;

type Marker = (text: string) => Mark[];

/** Hides parts of a text, and marks the query's words in what is left. */
export interface Masking {
  mask(text: string): string;
  marksIn: Marker;
}

interface Place extends Omit<Hit, "snippet" | "marks"> {
  text: string;
  /** Where the stretch with the most terms starts, or -1 if they match only in another Unicode form. */
  start: number;
  score: number;
}

/** The best places of a session, one for each entry. The title stands in only where nothing else matches. */
export function hitsOf(
  database: Database,
  ranked: Ranked,
  matches: Matches,
  marksIn: Marker,
  masking?: Masking,
): Hit[] {
  const shown = (text: string, start: number): Pick<Hit, "snippet" | "marks"> => {
    const masked = masking?.mask(text) ?? text;
    const marker = masking?.marksIn ?? marksIn;
    const [matched, at] = masked === text && start >= 0 ? [text, start] : bestPlace(masked, marker);
    return snippetOf(matched, at, marker);
  };
  const own = bestBlocks(ranked.sessions, matches);
  const places = (own.length > 0 ? own : bestBlocks(ranked.subagents, matches)).flatMap((id) =>
    passagesIn(database, id).flatMap(([, , ownId, role, text]): Place[] => {
      // No entry of the session leads to a subagent that it does not hold.
      const entryId = own.length > 0 ? ownId : ranked.firstEntryId;
      const [matched, at, terms] = bestPlace(text, marksIn);
      const start = matched === text ? at : -1;
      return terms > 0 ? [{ entryId, role, text, start, score: terms * terms * worthOfBlock(id) }] : [];
    }),
  );
  const hits = new Map<string, Hit>();
  for (const { entryId, role, text, start } of places.sort((a, b) => b.score - a.score)) {
    if (hits.size < MOST_HITS && !hits.has(entryId)) hits.set(entryId, { entryId, role, ...shown(text, start) });
  }
  if (hits.size > 0) return [...hits.values()];
  return [{ entryId: ranked.firstEntryId, role: "title", ...shown(ranked.row.title.normalize(), 0) }];
}

/** A few blocks: the best, and then those that add a term which the ones before them lack. */
function bestBlocks(sessions: IndexedText[], matches: Matches): number[] {
  const blocks = matches.terms.map((ids) => blocksOf(sessions, ids));
  const near = matches.pairs.flatMap((ids) => blocksOf(sessions, ids));
  const termsIn = new Map<number, number[]>();
  for (const [term, ids] of blocks.entries()) for (const id of ids) termsIn.set(id, [...(termsIn.get(id) ?? []), term]);
  const nearness = new Map<number, number>();
  for (const id of near) nearness.set(id, (nearness.get(id) ?? 0) + 1);
  const chosen: number[] = [];
  const shown = new Set<number>();
  const scoreOf = ([id, terms]: [number, number[]]): number =>
    (terms.length + (nearness.get(id) ?? 0)) * worthOfBlock(id) * (terms.some((term) => !shown.has(term)) ? 100 : 1);
  while (chosen.length < MOST_HITS && termsIn.size > 0) {
    const [id, terms] = [...termsIn].reduce((best, next) => (scoreOf(next) > scoreOf(best) ? next : best));
    // For terms that are shown already one more block will do, and tool output is too long to be worth it.
    if ((chosen.length > 1 || worthOfBlock(id) < 2) && terms.every((term) => shown.has(term))) break;
    chosen.push(id);
    termsIn.delete(id);
    for (const term of terms) shown.add(term);
  }
  return chosen;
}

/** The index takes such forms as `ｱ` and `ﬁ` for the plain ones. A text is shown in those only if nothing else matches. */
function bestPlace(text: string, marksIn: Marker): [text: string, start: number, terms: number] {
  const [start, terms] = bestStretch(marksIn(text));
  const plain = terms === 0 ? text.normalize("NFKC") : text;
  return plain === text ? [text, start, terms] : [plain, ...bestStretch(marksIn(plain))];
}

function bestStretch(marks: Mark[]): [start: number, terms: number] {
  let best: [number, number] = [0, 0];
  for (const [at, { start }] of marks.entries()) {
    const terms = new Set<number>();
    for (let next = at; (marks[next]?.start ?? Infinity) < start + LENGTH - BEFORE; next++) {
      terms.add((marks[next] as Mark).term);
    }
    if (terms.size > best[1]) best = [start, terms.size];
  }
  return best;
}

/** One line around `at`, cut between words where they are short. */
function snippetOf(text: string, at: number, marksIn: Marker): Pick<Hit, "snippet" | "marks"> {
  const before = text.slice(Math.max(at - BEFORE, 0), at);
  const after = text.slice(at, at + LENGTH - before.length);
  const [cutsStart, cutsEnd] = [at > BEFORE, at + after.length < text.length];
  const stretch =
    (cutsStart ? before.replace(/^[!-~]{1,15}(?=\s)/, "") : before) +
    (cutsEnd ? after.replace(/\s[!-~]{1,15}$/, "") : after);
  const line = printable(stretch.replace(/\p{Surrogate}/gu, ""))
    .replace(/\s+/g, " ")
    .trim();
  const snippet = `${cutsStart ? "…" : ""}${line}${cutsEnd ? "…" : ""}`;
  const marks: Hit["marks"] = [];
  for (const { start, end } of marksIn(snippet)) {
    const last = marks.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  return { snippet, marks };
}
