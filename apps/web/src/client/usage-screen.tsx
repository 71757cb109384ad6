import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import type { Usage, UsageRow } from "../shapes.ts";
import { DayChart } from "./day-chart.tsx";
import { Filters, filtersIn } from "./filters.tsx";
import { linkTo, type Params, useScrollMemory } from "./route.ts";
import type { ScreenProps } from "./sessions-screen.tsx";
import { Problems, Status } from "./status.tsx";
import { useAnswer } from "./use-answer.ts";
import { dollars, inside, shortNumber } from "./wording.ts";

type Measure = "cost" | "tokens";

const oneDay = (day: string): Params => ({ since: day, until: day });

export function UsageScreen({ params, choices, onChange }: ScreenProps): JSX.Element {
  const filters = useMemo(() => filtersIn(params), [params]);
  const state = useAnswer<Usage>(linkTo("/usage", filters).slice(1));
  const usage = state.answer;
  const measure: Measure =
    params.measure === "tokens" || (usage?.total.cost === 0 && !params.measure) ? "tokens" : "cost";
  useScrollMemory(state.settled);
  const sessionsOf = useCallback((narrower: Params): string => linkTo("/", { ...filters, ...narrower }), [filters]);
  const openDay = useCallback((day: string): void => location.assign(sessionsOf(oneDay(day))), [sessionsOf]);
  const days = useMemo(
    () => usage?.day.map((row): [string, number] => [row.key, row[measure]]) ?? [],
    [usage, measure],
  );
  const largestFirst = (rows: UsageRow[]): UsageRow[] => rows.toSorted((a, b) => b[measure] - a[measure]);

  return (
    <main class="column" aria-busy={!state.settled}>
      <h1>Usage</h1>
      <Filters params={params} agents={choices?.agents ?? []} onChange={onChange} />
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
            <Bars rows={usage.day.toReversed()} measure={measure} link={(day) => sessionsOf(oneDay(day))} />
          </details>
          <h2>By project</h2>
          <Bars
            rows={largestFirst(usage.project)}
            measure={measure}
            link={(project) => sessionsOf({ project })}
            label={(project) => inside(choices?.home ?? "", project, "~/")}
          />
          <h2>By model</h2>
          <Bars rows={largestFirst(usage.model)} measure={measure} link={(model) => sessionsOf({ model })} />
        </>
      )}
    </main>
  );
}

function Bars(props: {
  rows: UsageRow[];
  measure: Measure;
  link(key: string): string;
  label?(key: string): string;
}): JSX.Element {
  const { rows, measure, link, label = String } = props;
  const most = rows.reduce((max, row) => Math.max(max, row[measure]), 0) || 1;
  return (
    <ul class="bars">
      {rows.map((row) => (
        <li key={row.key}>
          <a href={link(row.key)}>
            <bdi>{label(row.key) || "Unknown"}</bdi>
            <span class="bar" style={{ width: `${(row[measure] / most) * 100}%` }} />
            <span class="number">{row.cost === 0 && row.tokens > 0 ? "–" : dollars(row.cost)}</span>
            <span class="number muted">{shortNumber(row.tokens)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
