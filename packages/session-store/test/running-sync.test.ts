import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { RunningSync } from "../src/write/running-sync.ts";
import { writeWholeFile } from "../src/write/staged-file.ts";

it("writes a file that is synced several times on the way", async () => {
  const path = join(scratchDir(), "large");
  const chunks = Array.from({ length: 5 }, (_, at) => Buffer.alloc(5 << 20, at));
  await writeWholeFile(path, chunks);
  expect(readFileSync(path).equals(Buffer.concat(chunks))).toBe(true);
});

it("fails if a sync on the way failed, although the last one would succeed", async () => {
  const path = join(scratchDir(), "file");
  const fd = openSync(path, "w");
  closeSync(fd);
  const disk = new RunningSync(fd);
  disk.wrote(1 << 30);
  await disk.idle();
  const reopened = openSync(path, "w");
  await expect(disk.finish()).rejects.toThrow();
  closeSync(reopened);
});
