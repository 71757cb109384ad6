import type { DailyJob, ScheduleHost, Scheduler } from "./daily-job.ts";
import { call, callFailure, mustCall } from "./system-calls.ts";

const LIST = ["crontab", "-l"];

export function cron(host: ScheduleHost): Scheduler {
  async function readLines(): Promise<string[]> {
    const result = await call(host, LIST);
    if (result.status === "ok") return result.stdout ? result.stdout.replace(/\n$/, "").split("\n") : [];
    if (result.status === "missing" || /no crontab|no such file/i.test(result.stderr)) return [];
    // Taking any other failure for an empty table would wipe the user's jobs.
    throw callFailure(LIST, result);
  }
  const writeLines = (lines: string[]) => mustCall(host, ["crontab", "-"], lines.map((line) => `${line}\n`).join(""));
  const without = (name: string, lines: string[]) => lines.filter((line) => !line.endsWith(` # ${name}`));
  return {
    isAvailable: async () => (await call(host, LIST)).status !== "missing",
    plan(job) {
      const line = cronLine(job);
      const install = async () =>
        writeLines([...without(job.name, await readLines()), Buffer.from(line).toString("latin1")]);
      return { scheduler: "cron", additions: [{ place: "crontab", text: `${line}\n` }], install };
    },
    has: async (name) => (await readLines()).some((line) => line.endsWith(` # ${name}`)),
    async remove(name) {
      const lines = await readLines();
      if (without(name, lines).length === lines.length) return [];
      await writeLines(without(name, lines));
      return ["crontab"];
    },
  };
}

/** For the shell, and for cron, which ends a command at a `%` that has no backslash before it. */
function quoted(word: string): string {
  return /^[\w/.:=-]+$/.test(word) ? word : `'${word.replace(/['%\\]/g, "'\\$&'")}'`;
}

function cronLine({ name, command, env, hour, minute, logFile }: DailyJob): string {
  const variables = Object.entries(env).map(([key, value]) => `${key}=${quoted(value)}`);
  return `${minute} ${hour} * * * ${[...variables, ...command.map(quoted)].join(" ")} >${quoted(logFile)} 2>&1 # ${name}`;
}
