import type { Amount } from "../shapes.ts";

const AGENT_LABELS = new URLSearchParams(document.getElementById("app")?.dataset.agents);

/** Making a formatter takes far longer than using it, and the first screen needs few of them. */
function lazy<Value>(make: () => { format(value: Value): string }): (value: Value) => string {
  let made: ReturnType<typeof make> | undefined;
  return (value) => {
    made ??= make();
    return made.format(value);
  };
}

export const shortNumber = lazy<number>(
  () => new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }),
);
const currency = lazy<number>(() => new Intl.NumberFormat("en", { style: "currency", currency: "USD" }));
const clock = lazy<Date>(() => new Intl.DateTimeFormat(undefined, { timeStyle: "short" }));
const day = lazy<Date>(() => new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" }));
const dayOfYear = lazy<Date>(
  () => new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", year: "numeric" }),
);

export const agentName = (agent: string): string => AGENT_LABELS.get(agent) ?? agent;

export const dollars = (cost: number): string => (cost > 0 && cost < 0.005 ? "<$0.01" : currency(cost));

/** A dash where no price is known. */
export const costName = ({ cost, tokens }: Amount): string => (cost === 0 && tokens > 0 ? "–" : dollars(cost));

export const folderName = (path: string): string => path.split(/[/\\]/).findLast(Boolean) ?? (path || "Unknown folder");

/** `path` without `folder` before it, if it lies there. */
export const inside = (folder: string, path: string, prefix = ""): string =>
  folder && /^[/\\]/.test(path.slice(folder.length)) && path.startsWith(folder)
    ? prefix + path.slice(folder.length + 1)
    : path;

/** As it can be typed in the filter. */
export const projectName = (project: string, home = ""): string =>
  project === home ? "~" : inside(home, project, "~/");

export const monthName = lazy<Date>(() => new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric" }));

/** With the year, if it is another. */
export const dayName = (date: Date): string =>
  (date.getFullYear() === new Date().getFullYear() ? day : dayOfYear)(date);

/** As exact as is useful: the time today, else the day. */
export function when(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(+date)) return "";
  return date.toDateString() === new Date().toDateString() ? clock(date) : dayName(date);
}

/** What a usage bar stands for. */
export const barName = (by: string | undefined, key: string, home?: string): string =>
  by === "project" ? projectName(key, home) : by === "source" ? agentName(key) : key;
