import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createService, blameLines as sessionsBehind } from "@baton/session-service";
import { type Line, line } from "../report.ts";
import type { RecordedHistory } from "../workload/recorded-history.ts";

const TARGET = { right: 0.8, wrong: 0.03 };
/** A commit counts if it adds so many lines of so many characters, without the spaces around them. */
const LEAST = { lines: 3, characters: 20 };

/** How often the first session that blame names for a commit is one that the project recorded for it. */
export async function* blameLines(dir: string, { name, home, clone, commits }: RecordedHistory): AsyncGenerator<Line> {
  const env = { PATH: process.env.PATH, HOME: home };
  // In this process, since starting one for each commit would take most of the time.
  const service = createService({
    home,
    cwd: clone,
    env,
    agentDir: join(dir, encodeURIComponent(name)),
  });
  const counts = { right: 0, wrong: 0, none: 0 };
  for (const [commit, ids] of Object.entries(commits)) {
    const diff = execFileSync("git", ["show", "--format=", "--unified=0", commit], {
      cwd: clone,
      env,
      maxBuffer: 1 << 28,
    });
    const added = String(diff).match(/^\+(?!\+\+ ).*/gm) ?? [];
    if (added.filter((text) => text.slice(1).trim().length >= LEAST.characters).length < LEAST.lines) continue;
    const [first] = (await sessionsBehind(service, { commit })).rows;
    counts[!first ? "none" : ids.includes(first.id) ? "right" : "wrong"]++;
  }
  const total = counts.right + counts.wrong + counts.none;
  yield line(
    `\`blame --commit\` on ${total} commits of ${name}`,
    Object.entries(counts)
      .map(([verdict, count]) => `${((100 * count) / total).toFixed(1)}% ${verdict}`)
      .join(", "),
    "",
    `${TARGET.right * 100}% right, at most ${TARGET.wrong * 100}% wrong`,
    counts.right / total >= TARGET.right && counts.wrong / total <= TARGET.wrong,
  );
}
