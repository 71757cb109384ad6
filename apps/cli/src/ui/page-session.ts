import type { Session } from "@baton/session-format";
import { type PlaceOptions, selectPlace } from "@baton/session-service";
import { transcriptLines } from "../tui/chat/transcript.ts";
import { type PageOptions, page } from "./pager.ts";

/** Wide enough that a pipe gets its lines as they were written. */
const PIPE_WIDTH = 2000;

/** Shows a session for reading, opened at `at`. Gives what `page` gives. */
export function pageSession(
  session: Session,
  { full = false, stays, ...where }: PlaceOptions & Pick<PageOptions, "stays"> & { full?: boolean },
): Promise<boolean> {
  const place = selectPlace(session, where);
  const width = process.stdout.isTTY ? process.stdout.columns || 80 : PIPE_WIDTH;
  return page(() => transcriptLines(session, place, { width, expanded: full }), {
    opening: place.focus && /── ▶/,
    stays,
  });
}
