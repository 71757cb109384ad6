import { crc32 } from "node:zlib";
import type { CatalogRow, Listing } from "@baton/session-catalog";
import { describeProblem } from "@baton/session-import";
import type { ListedWayOut, OutgoingText, WayOut } from "../way-out/way-out.ts";

const PROBLEMS_SHOWN = 5;

/** Data for a model. No plain string fits into it, so each has to pass the way out. */
export interface Answer {
  [field: string]: OutgoingText | number | undefined | Answer | readonly (Answer | OutgoingText | readonly number[])[];
}

/** For Baton's own words and the model's own request, which tell nothing of a session. */
export const own = (text: string): OutgoingText => text as OutgoingText;

export const echoed = (request: object): Answer => ({ ...request });

/** A part of a text that has passed whole. */
export const stretch = (text: OutgoingText, start: number, end: number): OutgoingText =>
  text.slice(start, end).replace(/\p{Surrogate}/gu, "") as OutgoingText;

/** What a model passes to read a session: its id, with a mark if it is only archived or a member's, as another may have that id. */
export function handleOf({ id, archived, created, team }: CatalogRow): string {
  if (team) return `${id}~${crc32(team.author)}`;
  return archived === undefined ? id : `${id}~${Date.parse(created) || 0}`;
}

/** A role is often its user's login, which masking would take out. */
export const authorOf = ({ author }: CatalogRow): OutgoingText | undefined =>
  author === undefined ? undefined : own(author);

export function describe(row: CatalogRow, way: ListedWayOut): Answer {
  const { title } = way;
  return {
    id: way.text(row.id, "id"),
    source: way.text(row.source),
    author: authorOf(row),
    title: title ?? own(""),
    cwd: title === undefined ? undefined : way.text(row.cwd),
    modified: own(row.modified.toISOString()),
    messageCount: row.messageCount,
  };
}

/** A model must not take "could not look" for "nothing there". */
export function leftOut(all: Listing["problems"], way: WayOut): { problems?: OutgoingText[] } {
  const problems = all.slice(0, PROBLEMS_SHOWN).map((problem) => way.text(describeProblem(problem)));
  if (all.length > PROBLEMS_SHOWN) problems.push(own(`And ${all.length - PROBLEMS_SHOWN} more.`));
  return all.length > 0 ? { problems } : {};
}
