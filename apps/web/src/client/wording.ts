const AGENT_LABELS = new URLSearchParams(document.getElementById("app")?.dataset.agents);

/** Making a formatter takes far longer than using it, and the first screen needs few of them. */
function lazy<Value>(make: () => { format(value: Value): string }): { format(value: Value): string } {
  let made: ReturnType<typeof make> | undefined;
  return {
    format(value) {
      made ??= make();
      return made.format(value);
    },
  };
}

const whole = lazy<number>(() => new Intl.NumberFormat("en"));
const compact = lazy<number>(() => new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }));
const currency = lazy<number>(() => new Intl.NumberFormat("en", { style: "currency", currency: "USD" }));
const dates = (options: Intl.DateTimeFormatOptions): { format(date: Date): string } =>
  lazy<Date>(() => new Intl.DateTimeFormat(undefined, options));
const clock = dates({ timeStyle: "short" });
const day = dates({ day: "numeric", month: "short" });
const dayOfYear = dates({ day: "numeric", month: "short", year: "numeric" });

export const agentName = (agent: string): string => AGENT_LABELS.get(agent) ?? agent;

export const counted = (count: number, one: string): string => `${whole.format(count)} ${one}${count === 1 ? "" : "s"}`;

export const shortNumber = (count: number): string => compact.format(count);

export const dollars = (cost: number): string => (cost > 0 && cost < 0.005 ? "<$0.01" : currency.format(cost));

export const folderName = (path: string): string => path.split(/[/\\]/).findLast(Boolean) ?? (path || "Unknown folder");

/** `path` without `folder` before it, if it lies there. */
export const inside = (folder: string, path: string, prefix = ""): string =>
  folder && /^[/\\]/.test(path.slice(folder.length)) && path.startsWith(folder)
    ? prefix + path.slice(folder.length + 1)
    : path;

/** With the year, if it is another. */
export const dayName = (date: Date): string =>
  (date.getFullYear() === new Date().getFullYear() ? day : dayOfYear).format(date);

/** As exact as is useful: the time today, else the day. */
export function when(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(+date)) return "";
  return date.toDateString() === new Date().toDateString() ? clock.format(date) : dayName(date);
}
