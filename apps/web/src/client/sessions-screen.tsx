import { counted } from "@baton/session-format";
import type { JSX } from "preact";
import type { Listing, Row } from "../shapes.ts";
import { pathOf } from "./api.ts";
import { Filters, filtersIn, type ScreenProps } from "./filters.tsx";
import { linkTo, type Params, remember, usePlaceMemory } from "./route.ts";
import { SearchBox } from "./search-box.tsx";
import { ByProject, type Links, Ranked } from "./session-list.tsx";
import { Problems, Status } from "./status.tsx";
import { useAnswer } from "./use-answer.ts";
import { useVisits } from "./use-visits.ts";
import { agentName } from "./wording.ts";

export function SessionsScreen({ params, choices, onChange }: ScreenProps): JSX.Element {
  const filters = filtersIn(params);
  const query = params.q?.trim() && params.q;
  const step = query ? 20 : 200;
  const limit = Number(params.limit) || step;
  const isFiltered = Object.keys(filters).length > 0;
  const brief = isFiltered ? undefined : "1";
  const question = linkTo("/sessions", { ...filters, q: query, limit: String(limit), brief }).slice(1);
  const [visits] = useVisits();
  const listing = useAnswer<Listing>(question, visits);
  // While the reader looks at the list, the text is indexed for their first search.
  const indexing = useAnswer(listing.settled && !query && listing.answer?.total ? "/index" : undefined);
  usePlaceMemory(listing.settled);

  const { rows = [], total = 0, damaged = 0, problems, counts, hasMore } = listing.answer ?? {};
  const links: Links<Row> = {
    session: (row, place) => linkTo(pathOf(row), place),
    project: (project) => linkTo("/", { ...filters, project }),
  };
  const change = (changed: Params): void => onChange({ ...changed, limit: undefined });
  function showMore(): void {
    onChange({ limit: String(limit + step) });
    remember("scroll", scrollY);
  }

  return (
    <main class="column" aria-busy={!listing.settled}>
      <h1 class="unseen">Sessions</h1>
      <SearchBox value={params.q ?? ""} isAnswered={listing.current} onChange={(q) => change({ q })} />
      <Filters params={params} choices={choices} onChange={change} />
      <Status of={listing} doing="Reading sessions" />
      <Status of={indexing} doing="Preparing search" />
      <Problems of={problems} />
      {listing.settled && !listing.error && (
        <p class="summary" role="status">
          {total > 0 && counted(total, "session")}
          {total === 0 && (query || isFiltered) && `No session matches. Try fewer ${isFiltered ? "filters" : "words"}.`}
          {damaged > 0 && ` (${counted(damaged, "damaged session")} could be read only in part)`}
        </p>
      )}
      {listing.settled && listing.answer?.total === 0 && !query && !isFiltered && !problems?.length && (
        <section class="explanation">
          <h2>No sessions yet</h2>
          <p>
            Baton found none in the folders of {choices?.agents.map(agentName).join(", ")}. Work in any of them, and
            reload this page.
          </p>
          <p>
            If an agent keeps its folder elsewhere, set its own variable, such as <code>CLAUDE_CONFIG_DIR</code> or{" "}
            <code>CODEX_HOME</code>, before <code>baton serve</code>.
          </p>
        </section>
      )}
      {rows[0]?.hits ? (
        <Ranked rows={rows} links={links} />
      ) : (
        <ByProject rows={rows} links={links} counts={counts} home={choices?.home} />
      )}
      {hasMore && (
        <button type="button" class="action" onClick={showMore}>
          Show more
        </button>
      )}
    </main>
  );
}
