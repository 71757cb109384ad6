import type { CatalogRow, Hit, Match } from "@baton/session-catalog";
import type { ListedWayOut, OutgoingText } from "../way-out/way-out.ts";
import { type Answer, handleOf, stretch } from "./answer.ts";

/** The index also has the names and labels that a session had before. */
const NAME_ROLES = new Set(["title", "session_info", "label"]);

/** The hits of a search that was masked by `way`. None if all that matched is what must not leave. */
export function hitsOf(row: CatalogRow & Match, way: ListedWayOut): Answer[] {
  const { title } = way;
  if (title === undefined) return [];
  const id = way.text(handleOf(row), "id");
  const wordsOf = ({ snippet, marks }: Hit): string[] => marks.map((mark) => snippet.slice(...mark));
  const inText = row.hits.flatMap(({ entryId, role, snippet, marks: [mark], passage, reply }): Answer[] => {
    if (!mark || NAME_ROLES.has(role)) return [];
    const [at, text] = [way.text(entryId, "id"), snippet as OutgoingText];
    const more = {
      passage: passage as OutgoingText | undefined,
      reply: reply && { entryId: way.text(reply.entryId, "id"), text: reply.text as OutgoingText },
    };
    return [
      { entryId: at, role: way.text(role), snippet: text, ...more, read: { id, at, find: stretch(text, ...mark) } },
    ];
  });
  if (inText.length > 0 || !row.hits.flatMap(wordsOf).some((word) => title.includes(word))) return inText;
  return [{ role: way.text("title"), snippet: title, read: { id } }];
}
