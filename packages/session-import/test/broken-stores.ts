// Each agent's store with one session in it, and the ways in which a store goes wrong.
import { renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sessionText, user } from "@baton/test-support";
import Database from "libsql";
import { FORMATS, put } from "./formats.ts";
import { ID } from "./transcripts.ts";

const native = (folder) => (home, prompt, id) =>
  put(
    join(home, folder, `sessions/--srv-app--/2026-03-01T09-00-00-000Z_${ID}.jsonl`),
    sessionText([user(prompt)], { id }),
  );

/** Each stores a session whose first prompt is `prompt`, and gives the file that holds it. */
export const STORES = {
  baton: (home, prompt) => native(".xcsh/agent")(home, prompt, "ba70"),
  pi: (home, prompt) => native(".pi/agent")(home, prompt, "3141"),
  ...Object.fromEntries(
    Object.entries(FORMATS)
      .filter(([name]) => !name.includes("/"))
      .map(([agent, { store, write }]) => [
        agent,
        (home, prompt) => store(home, write([{ prompt }, { text: "Done." }])).replace(/#.*/, ""),
      ]),
  ),
};

function withoutLog(file) {
  for (const ending of ["", "-wal", "-shm"]) rmSync(file + ending, { force: true });
  return file;
}

/** Each spoils the store that holds `file`, and gives the place that must then be named. */
export const FAULTS = {
  // Root may read anything, but nobody gets through a link to itself.
  unreadable(file) {
    const folder = dirname(file);
    rmSync(folder, { recursive: true });
    symlinkSync(folder, folder);
    return folder;
  },
  unplugged(file) {
    const folder = dirname(file);
    rmSync(folder, { recursive: true });
    symlinkSync(`${folder}-on-another-disk`, folder);
    return folder;
  },
  corrupt(file) {
    writeFileSync(withoutLog(file), Buffer.alloc(4096, "\u0001\u00fe\n"));
    return file;
  },
  unknown(file) {
    if (/(db|sqlite)$/.test(file)) {
      new Database(withoutLog(file)).exec("CREATE TABLE conversation (id, body)");
      return file;
    }
    const place = join(dirname(file), `${ID}.pb`);
    renameSync(file, place);
    return place;
  },
};
