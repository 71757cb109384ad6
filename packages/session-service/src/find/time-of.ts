import { casual } from "chrono-node/en";
import { SessionServiceError } from "../errors.ts";

const HOUR_MS = 3_600_000;
const UNIT_HOURS = new Map(Object.entries({ m: 1 / 60, h: 1, d: 24, w: 7 * 24, mo: 30 * 24, y: 365 * 24 }));

/** Which moment of a day, a month or a year is meant: its first, or the first after it. */
export type Edge = "start" | "end";

/** A time as a user types it, in their own time zone. */
export function timeOf(text: string, edge: Edge, now = new Date()): Date {
  const time = exactForm(text, edge, now) ?? inWords(text.trim(), edge, now);
  if (time && !Number.isNaN(+time)) return time;
  const message = `'${text}' is not a time. Give a day such as 2026-03-01 or monday, or an age such as 7d or "3 days ago".`;
  throw new SessionServiceError("bad-options", message);
}

function exactForm(text: string, edge: Edge, now: Date): Date | undefined {
  const [, count, unit = ""] = /^(\d{1,4})([a-z]+)$/.exec(text) ?? [];
  const hours = UNIT_HOURS.get(unit);
  if (hours) return new Date(+now - Number(count) * hours * HOUR_MS);

  const daysAgo = ["today", "yesterday"].indexOf(text);
  if (daysAgo !== -1) return edgeOfDay(now, edge, daysAgo);

  const [, year, month] = /^(\d{4})-(0[1-9]|1[0-2])$/.exec(text) ?? [];
  if (year) return new Date(Number(year), Number(month) - Number(edge === "start"));

  const [, day, clock] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(text) ?? [];
  if (day === undefined) return undefined;
  // Date takes 30 February for 2 March.
  if (!new Date(day).toJSON()?.startsWith(day)) return new Date(Number.NaN);
  return clock ? new Date(`${day}T${clock}`) : edgeOfDay(new Date(`${day}T12:00`), edge);
}

/** English, such as `monday`, `3 days ago` or `last week`. */
function inWords(text: string, edge: Edge, now: Date): Date | undefined {
  // chrono takes a bare "3 days" for the future.
  const found = [`${text} ago`, text].flatMap((one) => casual.parse(one, now).filter((part) => part.text === one))[0];
  if (!found || found.end) return undefined;

  const { start } = found;
  const time = start.date();
  const isRelative = start.tags().has("result/relativeDate");
  const isDay = start.isCertain("day") || start.isCertain("weekday");
  // chrono takes the nearest Monday, March or five o'clock, but sessions lie in the past.
  const isAhead = start.isCertain("hour") ? time > now : edgeOfDay(time, "start") > now;
  if (isAhead && !start.isCertain("year") && !/\bnext\b/i.test(text)) {
    if (start.isCertain("month")) time.setFullYear(time.getFullYear() - 1);
    else time.setDate(time.getDate() - (isDay ? 7 : 1));
  }

  const after = Number(edge === "end");
  if (start.isCertain("hour")) return time;
  if (isDay || (isRelative && /\b(ago|week)$/i.test(found.text))) return edgeOfDay(time, edge);
  if (start.isCertain("month")) return new Date(time.getFullYear(), time.getMonth() + after);
  return start.isCertain("year") ? new Date(time.getFullYear() + after, 0) : edgeOfDay(time, edge);
}

const edgeOfDay = (time: Date, edge: Edge, daysBack = 0): Date =>
  new Date(time.getFullYear(), time.getMonth(), time.getDate() - daysBack + Number(edge === "end"));
