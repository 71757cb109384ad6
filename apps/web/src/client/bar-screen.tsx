import { counted } from "@baton/session-format";
import type { JSX } from "preact";
import type { Amount, Listing, Row } from "../shapes.ts";
import { pathOf } from "./api.ts";
import { Filters, filtersIn, type ScreenProps } from "./filters.tsx";
import { linkTo, usePlaceMemory } from "./route.ts";
import { type Links, Ranked } from "./session-list.tsx";
import { Status } from "./status.tsx";
import { USAGE_REFRESH_MS } from "./usage-screen.tsx";
import { useAnswer } from "./use-answer.ts";
import { useVisits } from "./use-visits.ts";
import { barName, costName, shortNumber } from "./wording.ts";

const links: Links<Row> = {
  session: (row) => linkTo(pathOf(row)),
  project: (project) => linkTo("/", { project }),
};

/** The sessions that make up one bar of the usage screen, each with its part of it. */
export function BarScreen(props: ScreenProps): JSX.Element {
  const { params, choices } = props;
  const [visits] = useVisits(USAGE_REFRESH_MS);
  const state = useAnswer<Listing>(linkTo("/usage/bar", params).slice(1), visits);
  usePlaceMemory(state.settled);
  const rows = state.answer?.rows ?? [];
  const sum = (measure: keyof Amount): number => rows.reduce((total, row) => total + (row.amount?.[measure] ?? 0), 0);
  const total = { cost: sum("cost"), tokens: sum("tokens") };
  const filters = filtersIn(params);
  return (
    <main class="column" aria-busy={!state.settled}>
      <h1>
        <a href={linkTo("/usage", { ...filters, measure: params.measure })}>Usage</a>:{" "}
        <bdi>{barName(params.by, params.key ?? "", choices?.home)}</bdi>
      </h1>
      <Filters {...props} />
      <Status of={state} doing="Reading sessions" />
      {state.answer && (
        <p class="summary" role="status">
          {counted(rows.length, "session")}, {costName(total)}, {shortNumber(total.tokens)} tokens. Each shows its part
          of this bar.
        </p>
      )}
      <Ranked rows={rows} links={links} />
    </main>
  );
}
