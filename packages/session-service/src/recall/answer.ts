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

/** What a model passes to read a session: its id, and for one that is only archived a mark, as a live one may have that id. */
export const handleOf = ({ id, archived, created }: CatalogRow): string =>
  archived === undefined ? id : `${id}~${Date.parse(created) || 0}`;

export function describe(row: CatalogRow, way: ListedWayOut): Answer {
  const { title } = way;
  return {
    id: way.text(row.id, "id"),
    source: way.text(row.source),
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
