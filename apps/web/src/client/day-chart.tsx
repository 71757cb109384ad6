import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import Chart from "uplot";
import { dayName } from "./wording.ts";

const HEIGHT = 220;
const HALF_A_DAY = 43_200;

interface Props {
  /** Local days, such as 2026-03-01, in order. */
  days: [day: string, value: number][];
  format(value: number): string;
  onPick(day: string): void;
}

/** A bar for each day. The list under it has the same links, for the keyboard. */
export function DayChart({ days, format, onPick }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<[string, number]>();
  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    // A canvas takes no CSS variables, so the colours are read from the element.
    const colour = (property: string) => (): string => getComputedStyle(element).getPropertyValue(property);
    const axis = { stroke: colour("color"), ticks: { show: false }, font: "12px system-ui, sans-serif" };
    const times = days.map(([day]) => new Date(`${day}T00:00`).getTime() / 1000);
    const chart = new Chart(
      {
        width: element.clientWidth,
        height: HEIGHT,
        legend: { show: false },
        cursor: { y: false, drag: { x: false }, points: { show: false } },
        scales: {
          x: {
            range: () => [
              Math.min(times[0] as number, (times.at(-1) as number) - 12 * HALF_A_DAY) - HALF_A_DAY,
              (times.at(-1) as number) + HALF_A_DAY,
            ],
          },
          y: { range: (_, __, most) => [0, most || 1] },
        },
        axes: [
          {
            ...axis,
            size: 30,
            space: 85,
            grid: { show: false },
            incrs: [1, 2, 7, 14, 30, 90, 180, 365].map((count) => count * 2 * HALF_A_DAY),
            values: (_, ticks) => ticks.map((time) => dayName(new Date(time * 1000))),
          },
          {
            ...axis,
            size: 64,
            grid: { stroke: colour("border-top-color"), width: 1 },
            values: (_, ticks) => ticks.map(format),
          },
        ],
        series: [
          {},
          {
            fill: colour("caret-color"),
            width: 0,
            points: { show: false },
            paths: Chart.paths.bars?.({ size: [0.75, 40] }),
          },
        ],
        hooks: { setCursor: [({ cursor }) => setPointed(days[cursor.idx ?? -1])] },
      },
      [times, days.map(([, value]) => value)],
      element,
    );
    chart.over.addEventListener("click", ({ offsetX }) =>
      onPick((days[chart.posToIdx(offsetX)] as [string, number])[0]),
    );
    const fit = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    fit.observe(element);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.onchange = () => chart.redraw();
    return () => {
      scheme.onchange = null;
      fit.disconnect();
      chart.destroy();
    };
    // By value, or each refresh would draw the chart anew under the pointer.
  }, [days.join(), format, onPick]);
  return (
    <>
      <div class="chart" ref={holder} aria-hidden="true" />
      <p class="muted">{pointed ? `${pointed[0]}: ${format(pointed[1])}` : "A bar leads to its sessions."}</p>
    </>
  );
}
