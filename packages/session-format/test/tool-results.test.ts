import { expect, it } from "vitest";
import { readableData, toolOutcome } from "../src/index.ts";

it.each([
  [{}, { state: "done" }],
  [{ isError: true, details: "odd" }, { state: "failed" }],
  [{ details: { exitCode: 2, process: "7" } }, { state: "failed", exitCode: 2, process: "7" }],
  [{ isError: true, details: { declined: true } }, { state: "declined" }],
  [{ details: { exitCode: "1", process: 7, patch: "@@" } }, { state: "done", patch: "@@" }],
])("the outcome of %j is %j", (result, outcome) => {
  expect(toolOutcome(result)).toEqual(outcome);
});

it.each([
  ['[{"type": "text", "text": "Bug 9\\nIt hangs"}]', "Bug 9\nIt hangs"],
  ['[{"type": "text", "text": "{\\"open\\": true}"}]', "open: true"],
  ['{"id": 12345678901234567891, "version": 1.10, "a1": "2"}', "id: 12345678901234567891\nversion: 1.10\na1: 2"],
  [{ steps: [{ do: "a\nb", tags: [] }, null] }, "steps:\n  - do:\n      a\n      b\n    tags: []\n  - null"],
])("%j reads as text", (data, text) => {
  expect(readableData(data)).toBe(text);
});

it.each(["plain", "[1] first", '{"cut": ', "{1: 2}", `${"[".repeat(90_000)}${"]".repeat(90_000)}`])(
  "text that is no readable JSON is unchanged (%#)",
  (text) => expect(readableData(text)).toBe(text),
);
