import { printable } from "@baton/session-format";
import type { Hit } from "../row.ts";
import type { Marker } from "./marker.ts";
import type { Place } from "./places.ts";

type Stretch = Pick<Place, "text" | "start" | "end">;

/** How a session's text is shown. */
export interface Display {
  marksIn: Marker;
  /** The best stretch once more, in the text with its secrets hidden. */
  masked?(stretch: Stretch): Stretch;
}

/** One line of at most `length` characters. It starts with the stretch's sentence, and goes on as far as there is room. */
export function snippetOf(
  stretch: Stretch,
  length: number,
  { marksIn, masked }: Display,
  fromStart = false,
): Pick<Hit, "snippet" | "marks"> {
  const { text, ...place } = masked?.(stretch) ?? stretch;
  const start = fromStart ? 0 : place.start;
  const room = length - 2;
  // Where the text ends soon after the stretch, more of what leads up to it fits.
  const lead = Math.max(Math.min(room / 4, room - (place.end - start)), room - (text.length - start), room / 10);
  const before = text.slice(Math.max(start - Math.floor(lead), 0), start);
  const sentence = before.length < start ? /(?<=[.!?]\s|[\n。]).*/s.exec(before)?.[0] : before;
  const opening = sentence ?? before.replace(/^[!-~]{1,15}(?=\s)/, "");
  const rest = oneLine(opening + text.slice(start, start + 2 * room));
  const isCut = rest.length > room || start + 2 * room < text.length;
  const line = isCut ? oneLine(rest.slice(0, room).replace(/\s[!-~]{1,15}$/, "")) : rest;
  const snippet = `${opening.length < start ? "…" : ""}${line}${isCut ? "…" : ""}`;
  const marks: Hit["marks"] = [];
  for (const { start, end } of marksIn(snippet)) {
    const last = marks.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  return { snippet, marks };
}

const oneLine = (text: string): string =>
  printable(text.replace(/\p{Surrogate}/gu, ""))
    .replace(/\s+/g, " ")
    .trim();
