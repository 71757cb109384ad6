import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { medianRun } from "../measure.ts";
import type { Programs } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import type { History } from "../workload/history.ts";

const CCUSAGE = "ccusage@20.0.24";

/** Usage beside ccusage, and blame, with the index built. */
export async function* historyQuestionLines(programs: Programs, runs: number, history: History): AsyncGenerator<Line> {
  const HOME = history.home;
  const baton = (...args: string[]): ReturnType<Programs["run"]> =>
    programs.run([programs.baton, ...args, "--json", "--agent-dir", join(programs.dir, "questions")], { HOME });
  const launcher = ccusageIn(join(programs.dir, "ccusage"));
  const ccusage = (): ReturnType<Programs["run"]> => programs.run([launcher, "daily", "--json", "--offline"], { HOME });

  const { total } = JSON.parse((await baton("usage")).stdout);
  const { totals } = JSON.parse((await ccusage()).stdout);
  const tokens = (total.input + total.output + total.cacheRead + total.cacheWrite) / totals.totalTokens - 1;
  const cost = total.cost / totals.totalCost - 1;
  const [own, rival] = [await medianRun(runs, () => baton("usage")), await medianRun(runs, ccusage)];
  const times = rival.seconds / own.seconds;
  yield line(
    "`usage`",
    cell(own),
    `${times.toFixed(1)} times ccusage's speed (${rival.seconds.toFixed(2)} s)`,
    "5×",
    times >= 5,
  );
  const agreement = `tokens ${(tokens * 100).toFixed(2)}% and cost ${(cost * 100).toFixed(2)}% from ccusage's`;
  yield line("`usage`, its total", "", agreement, "1% and 5%", Math.abs(tokens) < 0.01 && Math.abs(cost) < 0.05);

  try {
    const { id, file } = commitOneSession(programs.cwd, history);
    for (const subject of [[file], ["--commit", "HEAD"]]) {
      const run = await medianRun(runs, async () => {
        const run = await baton("blame", ...subject);
        assert.equal(JSON.parse(run.stdout)[0]?.id, id);
        return run;
      });
      yield line(`\`blame ${subject.length > 1 ? "--commit" : "FILE"}\``, cell(run), "", "under 1 s", run.seconds < 1);
    }
  } finally {
    for (const name of [".git", "src"]) rmSync(join(programs.cwd, name), { recursive: true, force: true });
  }
}

function ccusageIn(folder: string): string {
  const launcher = join(folder, "node_modules/ccusage/src/cli.js");
  const flags = ["--prefix", folder, "--ignore-scripts", "--loglevel=error"];
  if (!existsSync(launcher)) execFileSync("npm", ["install", CCUSAGE, ...flags], { stdio: ["ignore", 2, 2] });
  return launcher;
}

/** Makes a repository whose one commit holds what a Claude Code session's edits wrote. `file` is its longest. */
function commitOneSession(folder: string, { sessions }: History): { id: string; file: string } {
  const session = sessions.find(({ path, bytes }) => path.includes(".claude") && bytes > 1e6);
  assert(session);
  const files = new Map<string, string>();
  for (const line of readFileSync(session.path, "utf8").trim().split("\n")) {
    const { filePath, newString } = JSON.parse(line).toolUseResult ?? {};
    const name = newString && relative(session.cwd, filePath);
    if (name) files.set(name, `${files.get(name) ?? ""}${newString}\n`);
  }
  for (const [name, text] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false"];
  for (const words of [
    ["init", "-q"],
    ["add", "src"],
    ["commit", "-qm", "A session's work"],
  ]) {
    execFileSync("git", [...identity, ...words], { cwd: folder });
  }
  return { id: session.id, file: [...files].reduce((a, b) => (b[1].length > a[1].length ? b : a))[0] };
}
