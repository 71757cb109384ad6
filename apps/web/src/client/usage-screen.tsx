import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import type { Usage, UsageGroup, UsageRow } from "../shapes.ts";
import { DayChart } from "./day-chart.tsx";
import { Filters, filtersIn, type ScreenProps } from "./filters.tsx";
import { linkTo, usePlaceMemory } from "./route.ts";
import { Problems, Status } from "./status.tsx";
import { useAnswer } from "./use-answer.ts";
import { useVisits } from "./use-visits.ts";
import { barName, costName, dollars, monthName, shortNumber } from "./wording.ts";

type Measure = "cost" | "tokens";

export const USAGE_REFRESH_MS = 10_000;
const HEADINGS: [UsageGroup, string][] = [
  ["author", "By member"],
  ["project", "By project"],
  ["model", "By model"],
  ["source", "By agent"],
];

export function UsageScreen(props: ScreenProps): JSX.Element {
  const { params, choices, onChange } = props;
  const filters = useMemo(() => filtersIn(params), [params]);
  const [visits] = useVisits(USAGE_REFRESH_MS);
  const state = useAnswer<Usage>(linkTo("/usage", filters).slice(1), visits);
  const usage = state.answer;
  const measure: Measure =
    params.measure === "tokens" || (usage?.total.cost === 0 && !params.measure) ? "tokens" : "cost";
  usePlaceMemory(state.settled);
  const barLink = useCallback(
    (by: UsageGroup, key: string): string => linkTo("/usage/bar", { ...filters, measure: params.measure, by, key }),
    [filters, params.measure],
  );
  const openDay = useCallback((day: string): void => location.assign(barLink("day", day)), [barLink]);
  const days = usage?.day.map((row): [string, number] => [row.key, row[measure]]) ?? [];
  const bars = (by: UsageGroup, rows: UsageRow[]): JSX.Element => (
    <Bars
      rows={rows}
      measure={measure}
      link={(key) => barLink(by, key)}
      label={(key) => barName(by, key, choices?.home)}
    />
  );

  return (
    <main class="column" aria-busy={!state.settled}>
      <div class="heading">
        <h1>{choices?.author === undefined ? "Usage" : "The team's usage in this repository"}</h1>
        <MonthPicker {...props} version={usage?.day.at(-1)?.key} />
      </div>
      <Filters {...props} />
      <Status of={state} doing="Reading sessions" />
      <Problems of={usage?.problems} />
      {usage?.total.tokens === 0 && <p class="explanation">No usage is recorded in these sessions.</p>}
      {usage && usage.total.tokens > 0 && (
        <>
          <div class="figures">
            <button type="button" aria-pressed={measure === "cost"} onClick={() => onChange({ measure: "cost" })}>
              {usage.estimated ? "Estimated cost" : "Cost"} <b>{dollars(usage.total.cost)}</b>
            </button>
            <button type="button" aria-pressed={measure === "tokens"} onClick={() => onChange({ measure: "tokens" })}>
              Tokens <b>{shortNumber(usage.total.tokens)}</b>
            </button>
          </div>
          <p class="muted">
            {usage.estimated && "An estimate is at API prices, and is not a subscription's bill. "}
            {usage.unpriced.length > 0 && `The cost leaves out ${usage.unpriced.join(", ")}: no price is known.`}
          </p>
          <h2>By day</h2>
          {days.length > 0 && (
            <DayChart days={days} format={measure === "cost" ? dollars : shortNumber} onPick={openDay} />
          )}
          <details>
            <summary>Days as a list</summary>
            {bars("day", usage.day.toReversed())}
          </details>
          {HEADINGS.filter(([by]) => usage[by].length > 0).map(([by, heading]) => (
            <section key={by}>
              <h2>{heading}</h2>
              {bars(
                by,
                usage[by].toSorted((a, b) => b[measure] - a[measure]),
              )}
            </section>
          ))}
        </>
      )}
      {usage?.unrecorded.map((note) => (
        <p key={note} class="muted unrecorded">
          {note}
        </p>
      ))}
    </main>
  );
}

/** Sets both ends of the period to one month. */
function MonthPicker({ params: { since, until }, onChange, version }: ScreenProps & { version?: string }): JSX.Element {
  const months = useAnswer<string[]>("/choices/month", version).answer ?? [];
  const isMonth = since === until && months.includes(since ?? "");
  const isOther = !isMonth && !!(since || until);
  return (
    <select
      aria-label="Month"
      value={isMonth ? since : isOther ? "other" : ""}
      onChange={({ currentTarget: { value } }) => onChange({ since: value, until: value })}
    >
      <option value="">All time</option>
      {isOther && <option value="other">As filtered</option>}
      {months.map((month) => (
        <option key={month} value={month}>
          {monthName(new Date(`${month}-01T12:00`))}
        </option>
      ))}
    </select>
  );
}

function Bars(props: {
  rows: UsageRow[];
  measure: Measure;
  link(key: string): string;
  label(key: string): string;
}): JSX.Element {
  const { rows, measure, link, label } = props;
  const most = rows.reduce((max, row) => Math.max(max, row[measure]), 0) || 1;
  return (
    <ul class="bars">
      {rows.map((row) => (
        <li key={row.key}>
          <a href={link(row.key)}>
            <bdi>{label(row.key)}</bdi>
            <span class="bar" style={{ width: `${(row[measure] / most) * 100}%` }} />
            <span class="number">{costName(row)}</span>
            <span class="number muted">{shortNumber(row.tokens)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
