import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { piContext, scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { measure } from "../src/measure.ts";
import { lineBesidePi } from "../src/report.ts";
import { writeSession } from "../src/workload/files.ts";
import { promptMark } from "../src/workload/session-lines.ts";

it("generates the same realistic session each time, with facts that pi bears out", () => {
  const shape = { seed: 1, cwd: "/srv/app", bytes: 2.3e6, compactEveryBytes: 0.7e6 };
  const [facts, again] = ["a", "b"].map((name) => writeSession(join(scratchDir(), name), shape));
  const bytes = readFileSync(facts.path);
  expect(bytes.equals(readFileSync(again.path))).toBe(true);
  expect(bytes.length / facts.entries / 1000).toBeCloseTo(1.7, 1);
  expect(bytes.length / gzipSync(bytes).length).toBeCloseTo(4.5, 0);
  const prompts = piContext(bytes.toString()).messages.filter(({ role }) => role === "user");
  expect(prompts).toHaveLength(facts.turns - facts.firstKeptTurn + 1);
  expect(prompts[0].content[0].text).toContain(promptMark(facts.firstKeptTurn));
});

it("leaves out the warm-up, and judges time, memory and size", async () => {
  const runs =
    (...seconds) =>
    async () => ({ seconds: seconds.shift(), megabytes: 100 + seconds.length, bytes: 1e6 });
  const outcome = await measure({ work: "Work", baton: runs(99, 1, 3, 2), pi: runs(99, 8, 8, 9) }, 3);
  const targets = [
    { timesFaster: 4 },
    { timesFaster: 5 },
    { timesFaster: 1, megabytes: 102 },
    { timesFaster: 1, sizeShare: 0.3 },
  ];
  expect(targets.map((target) => lineBesidePi({ ...outcome, target }).isMet)).toEqual([true, false, false, false]);
  expect(lineBesidePi({ ...outcome, target: targets[1] }).text).toBe(
    "| Work | 2.00 s, 102 MB, 1.00 MB page | 4.0× pi (8.00 s, 102 MB, 1.00 MB page) | 5×: MISSED |",
  );
});
