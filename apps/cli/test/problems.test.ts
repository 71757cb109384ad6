import { rmSync } from "node:fs";
import { join } from "node:path";
import { user } from "@baton/test-support";
import { expect, it } from "vitest";
import { FAULTS, STORES } from "../../../packages/session-import/test/broken-stores.ts";
import { sandbox } from "./support/sandbox.ts";

const READING = [["list"], ["--list"], ["search", "walrus"], ["--search", "walrus"], ["usage"], ["blame", "a.txt"]];
const COMPLETE = [["backup"], ["secrets"], ["scrub", "--yes"], ["delete", "50d0", "--forget", "--yes"]];

it.each(["unreadable", "corrupt", "unknown"])(
  "names every agent's %s store, and exits 1 where it claims to be complete",
  async (fault) => {
    const { home, run, store, write } = sandbox();
    const places = Object.values(STORES).map((stock) => FAULTS[fault](stock(home, "Lost")));
    store("50d0", [user("Sound walrus")]);
    write("a.txt", "a line\n");
    for (const words of [...READING, ...COMPLETE]) {
      const { status, stdout, stderr } = await run(words);
      expect([words, status]).toEqual([words, COMPLETE.includes(words) ? 1 : 0]);
      for (const place of places) expect(stderr).toContain(`Cannot read ${place}: `);
      if (/list|search/.test(words[0])) expect(stdout).toContain("Sound walrus");
      if (words[0] === "backup") expect(stdout).toMatch(/^Backed up .*\d+ places could not be read/);
    }
  },
);

it("restores what it can reach, and exits 1 for an archive that is unplugged", async () => {
  const { home, run, store } = sandbox();
  const path = store("50d0", [user("Sound walrus")]);
  const disk = join(home, "disk");
  for (const to of [[], ["--to", disk, "--no-encrypt"]]) expect((await run(["backup", ...to])).status).toBe(0);
  for (const gone of [path, disk]) rmSync(gone, { recursive: true });
  expect(await run(["restore", "--all"])).toMatchObject({
    status: 1,
    stdout: "Restored 1 session\n",
    stderr: expect.stringContaining(`Cannot read ${disk}: the archive is not there`),
  });
});
