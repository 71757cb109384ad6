import { AGENTS } from "@baton/session-import";
import { arbitraryEntries, header } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";

import { readOutline, skimOutline } from "../src/sync/summarize.ts";
import { OWN, scratchHome } from "./home.ts";

const reversed = (record) => Object.fromEntries(Object.entries(record).reverse());
const spelling = fc.constantFrom(
  (record) => JSON.stringify(record),
  (record) => JSON.stringify({ type: record.type, id: record.id, parentId: record.parentId, ...record }),
  (record) => JSON.stringify(reversed(record)),
  (record) => JSON.stringify(record, null, 1).replaceAll("\n", ""),
);
const wound = fc.constantFrom(
  (line) => `${line.slice(0, 60)}\n`,
  (line) => `${line.slice(0, line.length / 2)}\0\0\n`,
  (line) => line + line,
  (line) => `\n${line}`,
  () => "",
);

it("summarizes by a peek and a skim as by parsing every line, on respelled and damaged files too", async () => {
  const { write } = scratchHome();
  const seen = { sound: 0, damaged: 0 };
  const property = async (entries, spell, lineEnd, wounds, torn) => {
    const lines = [header(), ...entries].map((record) => spell(record) + lineEnd);
    for (const [place, hurt] of wounds) lines[place % lines.length] = hurt(lines[place % lines.length]);
    // What a crash and the next append leave. Elsewhere a skim sees this only if the fused entry has a child.
    if (torn && lines.length > 2) lines[lines.length - 2] = lines.at(-2).slice(0, torn);
    const path = write(`${OWN}/a.jsonl`, lines.join(""));
    const task = { file: { agent: "baton", locator: path, size: 0, readers: "1" }, withText: false };
    const plain = await readOutline(task, undefined, {});
    expect(await skimOutline(task)).toEqual(plain);
    const { summary } = plain.outline;
    const start = await AGENTS[0].peek(path);
    if (start) expect(summary).toMatchObject(start);
    seen[summary?.problemCount === 0 ? "sound" : "damaged"]++;
  };
  const wounds = fc.array(fc.tuple(fc.nat(), wound), { maxLength: 2 });
  const torn = fc.constantFrom(0, 0, 0, 20, 70);
  await fc.assert(
    fc.asyncProperty(arbitraryEntries(), spelling, fc.constantFrom("\n", "\r\n"), wounds, torn, property),
    {
      numRuns: 300,
    },
  );
  expect(Math.min(seen.sound, seen.damaged)).toBeGreaterThan(40);
});
