import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readPage } from "@baton/session-export-html";
import { serializeSession } from "@baton/session-format";
import type { Case, Measured } from "../measure.ts";
import type { Programs } from "../programs.ts";
import type { SessionFile } from "../workload/files.ts";

export function exportCase(programs: Programs, session: SessionFile): Pick<Case, "baton" | "pi"> {
  const out = join(programs.dir, "page.html");
  const exportWith = async (program: string, check: (page: Buffer) => unknown): Promise<Measured> => {
    const run = await programs.run([program, "--export", session.path, out]);
    const page = readFileSync(out);
    rmSync(out);
    await check(page);
    return { ...run, bytes: page.length };
  };
  return {
    baton: () =>
      exportWith(programs.baton, async (page) => {
        const held = Buffer.concat([...serializeSession(await readPage(page))]);
        assert(held.equals(readFileSync(session.path)), "Baton's page does not give the session back");
      }),
    pi: () =>
      exportWith(programs.pi, (page) => {
        const start = page.indexOf(">", page.indexOf('<script id="session-data"')) + 1;
        const data = Buffer.from(page.toString("latin1", start, page.indexOf("<", start)), "base64");
        assert.equal(JSON.parse(data.toString()).entries.length, session.entries, "pi's page lacks entries");
      }),
  };
}
