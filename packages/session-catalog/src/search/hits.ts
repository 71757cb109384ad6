import type { Hit } from "../row.ts";
import { idRange, type Passage, passagesIn, sessionOf } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";
import { fitOf, type PassagePlace } from "./places.ts";
import type { Ranked } from "./rank.ts";
import { WORTH } from "./scores.ts";
import { type Display, snippetOf } from "./snippet.ts";

const MOST_HITS = 3;
const LENGTH = { first: 400, other: 200, passage: 1500, reply: 1000 };
/** A shorter reply mostly says what its writer is about to do. */
const SUBSTANTIAL = 200;

/**
 * The best places of a session, one for each entry. The title stands in only where nothing else matches. With a
 * `database`, the first comes with its surroundings.
 */
export function hitsOf(ranked: Ranked, display: Display, database?: Database): Hit[] {
  const { leads, title, subagents, firstEntryId } = ranked;
  const worthOf = (place: PassagePlace): number => fitOf(place) * (1 + Math.min(place.text.length / LENGTH.first, 1));
  const offers = leads.flatMap(({ id, kind, score, places = [] }) => {
    const most = places.reduce((most, place) => Math.max(most, worthOf(place)), 0);
    const session = sessionOf(id);
    // No entry of the session leads to a subagent that it does not hold.
    const isHeld = !subagents.some((subagent) => subagent.id === session);
    return places.map((place) => ({
      place,
      session,
      entryId: isHeld ? place.passage.entryId : firstEntryId,
      value: worthOf(place) * (score / most + WORTH[kind] / 4),
    }));
  });

  const hits: Hit[] = [];
  let shown = 0;
  // One that adds a term goes before one that repeats them.
  const valueNow = ({ place, value }: (typeof offers)[0]): number => value * (place.terms & ~shown ? 2 : 1);
  for (let tries = 2 * MOST_HITS; tries > 0 && hits.length < MOST_HITS; tries--) {
    const [best] = offers.sort((a, b) => valueNow(b) - valueNow(a)).splice(0, 1);
    if (!best) break;
    const { place, entryId, session } = best;
    if (hits.some((hit) => hit.entryId === entryId)) continue;
    const hit: Hit = {
      entryId,
      role: place.passage.role,
      ...snippetOf(place, hits[0] ? LENGTH.other : LENGTH.first, display),
    };
    if (hits.some(({ snippet }) => snippet.includes(hit.snippet.replaceAll("…", "")))) continue;
    if (database && hits.length === 0) {
      const passage = snippetOf(place, LENGTH.passage, display).snippet;
      if (passage !== hit.snippet) hit.passage = passage;
      const reply = replyTo(database, session, place.passage);
      const text = reply && snippetOf({ text: reply.text, start: 0, end: 0 }, LENGTH.reply, display, true).snippet;
      if (text) hit.reply = { entryId: entryId === place.passage.entryId ? reply.entryId : entryId, text };
    }
    hits.push(hit);
    shown |= place.terms;
  }
  if (hits.length > 0 || !title) return hits;
  return [{ entryId: firstEntryId, role: "title", ...snippetOf(title.place, LENGTH.first, display) }];
}

/** What the model said to a prompt or to a tool's output: the answer to a question, or the cause of an error. */
function replyTo(database: Database, session: number, { position, order, role }: Passage): Passage | undefined {
  if (role === "assistant") return undefined;
  const sql = "SELECT id FROM filters WHERE id BETWEEN ? AND ? AND last > ? ORDER BY id LIMIT 2";
  const later = database
    .rows<[number]>(sql, ...idRange(session, "said"), position)
    .flatMap(([id]) => passagesIn(database, id))
    .filter((passage) => (passage.position - position || passage.order - order) > 0);
  const end = later.findIndex((passage) => passage.part === "prompt" && passage.position > position);
  const replies = (end === -1 ? later : later.slice(0, end)).filter(({ role, part }) => role === "assistant" && !part);
  return replies.find(({ text }) => text.length >= SUBSTANTIAL) ?? replies.at(-1);
}
