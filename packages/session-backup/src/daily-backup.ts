import { join } from "node:path";
import type { SchedulePlan } from "@baton/session-archive";
import type { AgentAdapter, Places } from "@baton/session-import";
import { isDatabase } from "./with-archive.ts";

const JOB_NAME = "baton-backup";
/** How to reach a database. None is a secret. */
const DATABASE_VARIABLES = ["PGHOST", "PGPORT", "PGUSER", "PGDATABASE", "PGPASSFILE", "PGSSLMODE"];

export interface DailyBackup {
  places: Places;
  agents: readonly AgentAdapter[];
  /** The command that runs Baton. */
  program: readonly string[];
  /** Without any password. Absent for the usual archive. */
  to?: string;
}

/** A daily backup in the system's own scheduler, to show and then install. */
export async function planDailyBackup({ places, agents, program, to }: DailyBackup): Promise<SchedulePlan> {
  const { agentDir, sessionDir, home, env = {} } = places;
  const passed = [
    ...agents.flatMap(({ variables = [] }) => variables),
    ...(to && isDatabase(to) ? DATABASE_VARIABLES : []),
  ];
  const job = {
    name: JOB_NAME,
    command: [
      ...[...program, "backup", "--agent-dir", agentDir],
      ...(sessionDir ? ["--session-dir", sessionDir] : []),
      ...(to ? ["--to", to] : []),
    ],
    env: Object.fromEntries(passed.flatMap((name) => (env[name] ? [[name, env[name]]] : []))),
    // cron makes up for no run that it missed, and around noon a laptop is most likely on.
    hour: 12,
    minute: 17,
    logFile: join(agentDir, "baton", "backup.log"),
  };
  return (await import("@baton/session-archive")).planSchedule(job, { home, env });
}

/** Returns the places that held the daily backup; none if there was none. */
export async function removeDailyBackup({ home, env = {} }: Places): Promise<string[]> {
  return (await import("@baton/session-archive")).removeSchedule(JOB_NAME, { home, env });
}
