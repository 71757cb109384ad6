import { appendFileSync, chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { compareWork } from "../src/compare-work.ts";
import { lengthenFile } from "../src/lengthen-file.ts";

const NOTE = '{"note":1}\n';

it.each([
  ["a\n", "a\nb\n", { relation: "behind", from: 2 }],
  ["", "a\n", { relation: "behind", from: 0 }],
  ["a\nto", "a\ntorn\n", { relation: "behind", from: 4 }],
  ["a\ntorn\n", "a\nto", { relation: "grown" }],
  ["a\nb\n", "a\nc\n", { relation: "differs" }],
  [`a\n${NOTE}`, "a\nb\n", { relation: "behind", from: 2 }],
  ["a\nb\n", `a\n${NOTE}b\nc\n`, { relation: "behind", from: 4 + NOTE.length }],
  [`a\n${NOTE}`, 'a\n{"note":2}\n', { relation: "same" }],
  [`a\n${NOTE.trim()}`, "a\nb\n", { relation: "differs" }],
])("compares %j with %j, in chunks of any size", async (ours, theirs, expected) => {
  const rules = { isBookkeeping: (record) => "note" in record };
  for (const cut of [(text) => [text], (text) => [...text]]) {
    const [a, b] = [ours, theirs].map((text) => cut(text).map((part) => Buffer.from(part)));
    expect(await compareWork(a, b, rules)).toEqual(expected);
  }
});

function lengthening(meanwhile) {
  const folder = scratchDir();
  const real = join(folder, "real");
  const path = join(folder, "link");
  writeFileSync(real, "a\n");
  chmodSync(real, 0o640);
  symlinkSync(real, path);
  async function* read() {
    yield Buffer.from("a\nb");
    meanwhile(real);
    yield Buffer.from("\n");
  }
  const done = lengthenFile({ path, compared: statSync(path), read, from: 2, modified: 5000 });
  return { done, real, left: () => [readFileSync(real, "utf8"), readdirSync(folder).sort()] };
}

it("lengthens a file behind its link, and keeps its mode", async () => {
  const { done, real, left } = lengthening(() => {});
  await done;
  expect(left()).toEqual(["a\nb\n", ["link", "real"]]);
  expect(statSync(real)).toMatchObject({ mtimeMs: 5000, mode: 0o100640 });
});

it("leaves a file to which its agent appends meanwhile", async () => {
  const { done, left } = lengthening((path) => appendFileSync(path, "agent\n"));
  await expect(done).rejects.toMatchObject({ code: "in-use" });
  expect(left()).toEqual(["a\nagent\n", ["link", "real"]]);
});

it("adds nothing if the archive fails midway", async () => {
  const { done, left } = lengthening(() => {
    throw new Error("damaged");
  });
  await expect(done).rejects.toThrow("damaged");
  expect(left()).toEqual(["a\n", ["link", "real"]]);
});
