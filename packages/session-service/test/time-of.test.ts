import { expect, it } from "vitest";
import { timeOf } from "../src/find/time-of.ts";

/** A Saturday, so the nearest Monday is still to come. */
const NOW = new Date("2026-03-14T10:30");

it.each([
  ["monday", "2026-03-09T00:00", "2026-03-10T00:00"],
  ["Saturday", "2026-03-14T00:00", "2026-03-15T00:00"],
  ["last saturday", "2026-03-07T00:00", "2026-03-08T00:00"],
  ["monday 9am", "2026-03-09T09:00", "2026-03-09T09:00"],
  ["yesterday", "2026-03-13T00:00", "2026-03-14T00:00"],
  ["3 days ago", "2026-03-11T00:00", "2026-03-12T00:00"],
  ["3 days", "2026-03-11T00:00", "2026-03-12T00:00"],
  ["2 hours ago", "2026-03-14T08:30", "2026-03-14T08:30"],
  ["2 months ago", "2026-01-14T00:00", "2026-01-15T00:00"],
  ["last week", "2026-03-07T00:00", "2026-03-08T00:00"],
  ["last month", "2026-02-01T00:00", "2026-03-01T00:00"],
  ["last year", "2025-01-01T00:00", "2026-01-01T00:00"],
  ["april", "2025-04-01T00:00", "2025-05-01T00:00"],
  ["20 march", "2025-03-20T00:00", "2025-03-21T00:00"],
  ["5pm", "2026-03-13T17:00", "2026-03-13T17:00"],
  ["tomorrow", "2026-03-15T00:00", "2026-03-16T00:00"],
])("%s runs from %s to %s", (text, start, end) => {
  expect([timeOf(text, "start", NOW), timeOf(text, "end", NOW)]).toEqual([new Date(start), new Date(end)]);
});

it.each(["", "7", "mondy", "monday or so", "the fix of monday", "monday to friday", "2026-02-30", "30 february"])(
  "refuses '%s'",
  (text) => expect(() => timeOf(text, "start", NOW)).toThrow("is not a time"),
);
