import { join } from "node:path";
import type { SchedulePlan } from "@baton/session-archive";
import type { Service } from "../service.ts";
import { defaultArchive, isDatabase, rememberArchive, withArchive } from "./archives.ts";
import { agreedArchive, type BackupOptions } from "./backup-sessions.ts";

const JOB_NAME = "baton-backup";
/** The variables that say where agents keep their sessions, and how to reach a database. None is a secret. */
const FOLDER_VARIABLE =
  /^(CLAUDE_CONFIG_DIR|(CODEX|COPILOT|GEMINI_CLI|XDG_DATA)_HOME|OPENCODE_DB|PI_(CODING_AGENT_(SESSION_)?|CONFIG_)DIR|(OMP|PI)_PROFILE)$/;
const DATABASE_VARIABLE = /^PG(HOST|PORT|USER|DATABASE|PASSFILE|SSLMODE)$/;

export interface BackupSchedule extends SchedulePlan {
  archive: string;
  /** The password that was given is not part of the job, which must find it in `~/.pgpass`. */
  needsPasswordFile: boolean;
}

/** A daily backup in the system's own scheduler, to show and then install. `program` is the command that runs Baton. */
export async function planBackupSchedule(
  service: Service,
  program: readonly string[],
  options: BackupOptions = {},
): Promise<BackupSchedule> {
  const { location, shown, hasPassword } = await agreedArchive(service, options);
  const isPassed = (name: string): boolean =>
    FOLDER_VARIABLE.test(name) || (isDatabase(shown) && DATABASE_VARIABLE.test(name));
  const env = Object.entries(service.env).flatMap(([name, value]) => (value && isPassed(name) ? [[name, value]] : []));
  const { agentDir, sessionDir } = service;
  const job = {
    name: JOB_NAME,
    command: [
      ...[...program, "backup", "--agent-dir", agentDir],
      ...(sessionDir ? ["--session-dir", sessionDir] : []),
      ...(shown === defaultArchive(service) ? [] : ["--to", shown]),
    ],
    env: Object.fromEntries(env),
    // cron makes up for no run that it missed, and around noon a laptop is most likely on.
    hour: 12,
    minute: 17,
    logFile: join(service.ownDir, "backup.log"),
  };
  const plan = await (await import("@baton/session-archive")).planSchedule(job, service);
  return {
    ...plan,
    archive: shown,
    needsPasswordFile: isDatabase(shown) && (hasPassword || !!service.env.PGPASSWORD),
    async install() {
      // A mistyped place fails now, and not each day where nobody sees it. This also makes the log's folder.
      await withArchive(location, { create: true }, () => rememberArchive(service, shown));
      await plan.install();
    },
  };
}

/** Returns the places that held the daily backup; none if there was none. */
export async function removeBackupSchedule(service: Service): Promise<string[]> {
  return (await import("@baton/session-archive")).removeSchedule(JOB_NAME, service);
}
