import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { zstdFrames } from "../src/files/zstd-frames.ts";

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const STORED = hex("28b52ffd 00 58 190000 616263");
const RUN_WITH_CHECKSUM = hex("28b52ffd 24 0b 520000 61 090000 62 00000000");
const SKIPPABLE = hex("532a4d18 02000000 ffff");

it("finds each frame, and refuses a file that is cut inside one", () => {
  const folder = scratchDir();
  const write = (name, bytes) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
  const whole = Buffer.concat([SKIPPABLE, RUN_WITH_CHECKSUM, STORED]);
  expect(zstdFrames(write("a.zst", whole))).toEqual([
    { start: 10, end: 27 },
    { start: 28, end: 39 },
  ]);
  for (let size = 29; size < whole.length; size++)
    expect(() => zstdFrames(write("a.zst", whole.subarray(0, size))), `${size} bytes`).toThrow(RangeError);
  expect(() => zstdFrames(write("a.zst", Buffer.concat([STORED, Buffer.alloc(20)])))).toThrow(RangeError);
});
