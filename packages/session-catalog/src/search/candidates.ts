import { blockId, type Kind, kindOf, sessionOf } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import { type IndexedRow, textsOf } from "../text-index/indexed-rows.ts";
import type { Copies } from "./copies.ts";
import type { FoundTerm } from "./look-up.ts";
import type { Marker } from "./marker.ts";
import { type PassagePlace, type Place, placeIn } from "./places.ts";
import { estimate, isEcho, sessionScore, turnScore, USUAL_TURN, WORTH } from "./scores.ts";
import type { Spelling } from "./terms.ts";

/** A title counts for so many turns. */
const TITLE_TURNS = 2;

export interface Asked {
  terms: FoundTerm[];
  marksIn: Marker;
  isQuestion: boolean;
}

/** Which terms a text has, with a bit for each. Until it is read, the first two can claim too much. */
export interface Holding {
  /** In any spelling, in text that is its own and no copy. */
  any: number;
  /** Stand-ins aside. */
  claimed: number;
  /** Those of `claimed` that need no reading. */
  known: number;
}

/** A block that the index names for some terms. */
export interface Lead extends Holding {
  id: number;
  kind: Kind;
  /** Those of the terms that it has. */
  spellings: Spelling[];
  /** The terms' share of the query, and that of the rarest. */
  share: number;
  rarest: number;
  /** An estimate until it is read. */
  score: number;
  /** Set once it is read. */
  places: PassagePlace[] | undefined;
}

/** A session that may match. */
export interface Candidate extends IndexedRow {
  leads: Lead[];
  title?: Holding & { place: Place; score: number };
  /** What the session as a whole adds to its best block. */
  overall: number;
}

export function holdingOf(places: Place[]): Holding {
  let [any, known] = [0, 0];
  for (const { marks } of places) {
    for (const { term, spelling } of marks) {
      any |= 1 << term;
      if (!spelling.isStandIn) known |= 1 << term;
    }
  }
  return { any, claimed: known, known };
}

/** In the order of `rows`, from the index and the titles alone. */
export function candidatesIn(database: Database, rows: IndexedRow[], asked: Asked, copies: Copies): Candidate[] {
  const { terms, marksIn } = asked;
  const found = leadsBySession(database, terms, copies);
  const turnsOf = ({ sessions }: IndexedRow): number => sessions[0]?.sizes[0] ?? 0;
  const meanTurns = rows.reduce((sum, indexed) => sum + turnsOf(indexed), 0) / rows.length || 1;
  return rows.flatMap((indexed) => {
    const { row, firstEntryId, sessions, subagents } = indexed;
    const place = copies.titled.has(row) ? undefined : placeIn(row.title.normalize(), terms, marksIn);
    const own = textsOf(indexed).flatMap(({ id }) => found.get(id) ?? []);
    if (!place && own.length === 0) return [];
    const title = place && { ...holdingOf([place]), place, score: turnScore([place], USUAL_TURN, asked) };
    const overall = terms.reduce((sum, { weight }, at) => {
      // An original and its copy do not add up.
      const count = own.reduce((most, { counts }) => Math.max(most, counts[at] as number), 0);
      const inTitle = title && title.known & (1 << at) && !isEcho(title.place, asked) ? TITLE_TURNS : 0;
      return sum + sessionScore(weight, count + inTitle, turnsOf(indexed) / meanTurns);
    }, 0);
    const leads = own.flatMap(({ leads }) => [...leads.values()]);
    return { row, firstEntryId, sessions, subagents, leads, title, overall };
  });
}

interface SessionLeads {
  /** By the block's place in its session. */
  leads: Map<number, Lead>;
  /** For each term, in about how many turns it is. Any amount of tool text is worth less than one. */
  counts: number[];
}

function leadsBySession(database: Database, terms: FoundTerm[], { ownFrom }: Copies): Map<number, SessionLeads> {
  const sql = "SELECT json_group_array(id) FROM filters WHERE id BETWEEN ? AND ? AND last < ?";
  const copied = new Set(
    [...ownFrom].flatMap(([id, end]) => database.json<number[]>(sql, blockId(id, 0), blockId(id + 1, -1), end)),
  );
  const sessions = new Map<number, SessionLeads>();
  for (const [at, { spellings, weight }] of terms.entries()) {
    const bit = 1 << at;
    for (const spelling of spellings) {
      const { blocks, words, worth, isStandIn } = spelling;
      for (const id of blocks) {
        const session = sessionOf(id);
        let found = sessions.get(session);
        if (!found) {
          found = { leads: new Map(), counts: terms.map(() => 0) };
          sessions.set(session, found);
        }
        const place = id - blockId(session, 0);
        let lead = found.leads.get(place);
        if (!lead) {
          lead = {
            id,
            kind: kindOf(id),
            any: 0,
            claimed: 0,
            known: 0,
            spellings: [],
            share: 0,
            rarest: 0,
            score: 0,
            places: undefined,
          };
          found.leads.set(place, lead);
        }
        if (words.length === 1 && !isStandIn) [lead.known, lead.claimed] = [lead.known | bit, lead.claimed | bit];
        if (copied.size > 0 && copied.has(id)) {
          // It has nothing to show, and so needs no reading.
          lead.places = [];
          continue;
        }
        if (!(lead.any & bit)) {
          const count = found.counts[at] as number;
          found.counts[at] = lead.kind === "said" ? count + worth : Math.max(count, WORTH[lead.kind] * worth);
          lead.share += weight * worth;
          lead.rarest = Math.max(lead.rarest, weight * worth);
          lead.score = estimate(lead);
        }
        lead.spellings.push(spelling);
        lead.any |= bit;
        if (!isStandIn) lead.claimed |= bit;
      }
    }
  }
  return sessions;
}
