import { rm } from "node:fs/promises";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import type { SchedulePlan } from "@baton/session-archive";
import type { AgentAdapter, Places } from "@baton/session-import";
import { statOf, writeWholeFile } from "@baton/session-store";
import { type LastRun, lastRun, launcherFunctions, quoted, runsFolder } from "./launcher.ts";
import { isDatabase } from "./with-archive.ts";

const JOB_NAME = "baton-backup";
/** Who the user is, and whom Node trusts. */
const USUAL_VARIABLES = ["HOME", "USER", "NODE_EXTRA_CA_CERTS"];
/** How to reach a database. None is a secret. */
const DATABASE_VARIABLE =
  /^PG(HOST|HOSTADDR|PORT|USER|DATABASE|PASSFILE|SERVICE|SERVICEFILE|OPTIONS|CONNECT_TIMEOUT|CHANNELBINDING|TARGETSESSIONATTRS|SSL(MODE|ROOTCERT|CERT|KEY|CRL))$/;
/** These name a file, and the job runs in another folder. */
const FILE_VARIABLE = /^(PG\w*(FILE|CERT|KEY|CRL)|NODE_EXTRA_CA_CERTS)$/;

const launcherPath = (agentDir: string): string => join(agentDir, "baton", "daily-backup.sh");

function launcherScript(program: readonly string[], agentDir: string, path = ""): string {
  const folders = new Set([...path.split(delimiter).filter(isAbsolute), "/usr/bin", "/bin"]);
  return `#!/bin/sh
# Runs Baton for its daily backup, also after an upgrade has moved it or Node.
export PATH=${quoted([...folders].join(":"))}
${launcherFunctions(program, agentDir)}noted daily "$@"
[ -z "$errors" ] || printf '%s\\n' "$errors" >&2
exit "$status"
`;
}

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
  const { agentDir, sessionDir, home, cwd = ".", env = {} } = places;
  const passed = [
    ...agents.flatMap(({ variables = [] }) => variables),
    ...USUAL_VARIABLES,
    ...(to && isDatabase(to) ? Object.keys(env).filter((name) => DATABASE_VARIABLE.test(name)) : []),
  ];
  const kept = (name: string, value: string): string =>
    FILE_VARIABLE.test(name) && value !== "system" ? resolve(cwd, value) : value;
  const launcher = { place: launcherPath(agentDir), text: launcherScript(program, agentDir, env.PATH) };
  const job = {
    name: JOB_NAME,
    command: [
      ...["/bin/sh", launcher.place, "backup", "--no-create", "--agent-dir", agentDir],
      ...(sessionDir ? ["--session-dir", sessionDir] : []),
      ...(to ? ["--to", to] : []),
    ],
    env: Object.fromEntries(passed.flatMap((name) => (env[name] ? [[name, kept(name, env[name])]] : []))),
    // cron makes up for no run that it missed, and around noon a laptop is most likely on.
    hour: 12,
    minute: 17,
    logFile: join(agentDir, "baton", "backup.log"),
  };
  const plan = await (await import("@baton/session-archive")).planSchedule(job, { home, env });
  return {
    ...plan,
    additions: [...plan.additions, launcher],
    async install() {
      await writeWholeFile(launcher.place, [launcher.text]);
      await plan.install();
    },
  };
}

/** Returns the places that held the daily backup; none if there was none. */
export async function removeDailyBackup({ agentDir, home, env = {} }: Places): Promise<string[]> {
  const places = await (await import("@baton/session-archive")).removeSchedule(JOB_NAME, { home, env });
  for (const path of [launcherPath(agentDir), join(runsFolder(agentDir), "daily")]) await rm(path, { force: true });
  return places;
}

export interface DailyStatus {
  /** Whether the system's scheduler has the job. */
  isScheduled: boolean;
  /** When this version of Baton set it up. */
  since?: Date;
  last?: LastRun;
}

export async function dailyStatus({ agentDir, home, env = {} }: Places): Promise<DailyStatus> {
  const isScheduled = await (await import("@baton/session-archive")).hasSchedule(JOB_NAME, { home, env });
  return { isScheduled, since: statOf(launcherPath(agentDir))?.mtime, last: lastRun(agentDir, "daily") };
}
