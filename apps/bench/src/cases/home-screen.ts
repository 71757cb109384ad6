import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { platform } from "@baton/session-store";
import { medianRun } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import type { History, HistorySession } from "../workload/history.ts";

const MOST_SECONDS = 0.3;

/** From starting `baton` in a terminal of 80 by 24 until it has drawn its progress, or the project's sessions. */
export async function* homeScreenLines(programs: Programs, runs: number, history: History): AsyncGenerator<Line> {
  const agentDir = `${history.home}-home-agent`;
  const env = { HOME: history.home, BATON_AGENT_DIR: agentDir };
  const { cwd } = history.sessions[0] as HistorySession;
  rmSync(agentDir, { recursive: true, force: true });
  // The workload's folders do not exist.
  await programs.run([programs.baton, "relink", cwd], env);

  const cold = await medianRun(runs, () => {
    rmSync(`${agentDir}/baton/catalog`, { recursive: true, force: true });
    return untilDrawn(programs, env, /Reading \d+ of/);
  });
  yield line("The home screen, with no index: its progress", cell(cold));
  await programs.run([programs.baton, "search", "anything", "--all"], env);
  const count = history.sessions.filter((session) => session.cwd === cwd).length;
  const warm = await medianRun(runs, () => untilDrawn(programs, env, new RegExp(`0/${count}\\b.*claude-code`, "s")));
  yield line("The home screen", cell(warm), "", `under ${MOST_SECONDS} s`, warm.seconds < MOST_SECONDS);
}

/** util-linux's `script` is the terminal. Its own start, and a shell's, are in the time. */
async function untilDrawn(programs: Programs, env: Record<string, string>, wanted: RegExp): Promise<Run> {
  const command = `stty cols 80 rows 24; exec ${[programs.node, programs.baton].map(platform.shellWord).join(" ")}`;
  const start = performance.now();
  const child = spawn("script", ["-qec", command, "/dev/null"], {
    cwd: programs.cwd,
    env: { PATH: process.env.PATH, TMPDIR: `${programs.dir}/tmp`, TERM: "xterm-256color", ...env },
    timeout: 60_000,
  });
  let output = "";
  let seconds: number | undefined;
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    output += text;
    if (seconds !== undefined || !wanted.test(output)) return;
    seconds = (performance.now() - start) / 1000;
    child.stdin.write("\x03");
  });
  await once(child, "close");
  if (seconds === undefined) throw new Error(`The home screen never showed ${wanted}: ${JSON.stringify(output)}`);
  return { seconds };
}
