import zlib from "node:zlib";
import { expect, it } from "vitest";
import { openTranscript } from "../src/index.ts";
import { zstdFrames } from "../src/open/zstd-frames.ts";
import { codexText, scratchHome } from "./home.ts";

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const STORED = hex("28b52ffd 00 58 190000 616263");
const RUN_WITH_CHECKSUM = hex("28b52ffd 24 0b 520000 61 090000 62 00000000");
const SKIPPABLE = hex("532a4d18 02000000 ffff");

it("finds each frame, and refuses a file that is cut inside one", () => {
  const { write } = scratchHome();
  const whole = Buffer.concat([SKIPPABLE, RUN_WITH_CHECKSUM, STORED]);
  expect(zstdFrames(write("a.zst", whole))).toEqual([
    { start: 10, end: 27 },
    { start: 28, end: 39 },
  ]);
  for (let size = 29; size < whole.length; size++)
    expect(() => zstdFrames(write("a.zst", whole.subarray(0, size))), `${size} bytes`).toThrow(RangeError);
  expect(() => zstdFrames(write("a.zst", Buffer.concat([STORED, Buffer.alloc(20)])))).toThrow(RangeError);
});

it("reads every frame of a file that was compressed in parts", async ({ skip }) => {
  skip(!zlib.zstdCompressSync, "needs a Node with zstd");
  const { write } = scratchHome();
  const lines = codexText("t1", "hello ".repeat(100_000)).split(/(?<=\n)/);
  const bytes = Buffer.concat([SKIPPABLE, ...lines.map((line) => zlib.zstdCompressSync(line))]);
  expect((await openTranscript(write("a.zst", bytes))).session.nodes).toHaveLength(1);
  await expect(openTranscript(write("a.zst", bytes.subarray(0, -9)))).rejects.toMatchObject({
    code: "damaged-archive",
  });
});
