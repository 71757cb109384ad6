import type { SchedulePlan } from "@baton/session-archive";
import { isDatabase, planDailyBackup, removeDailyBackup } from "@baton/session-backup";
import { SessionServiceError } from "../errors.ts";
import { placesOf, type Service } from "../service.ts";
import { chosenArchive, defaultArchive, withArchiveToWrite } from "./archives.ts";
import { isNarrowed } from "./backup-scope.ts";
import type { BackupOptions } from "./backup-sessions.ts";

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
  if (isNarrowed(service, options))
    throw new SessionServiceError(
      "bad-options",
      "The daily backup takes every session. Leave out the REF and filters.",
    );
  const chosen = await chosenArchive(service, options.archive);
  const { shown, hasPassword } = chosen;
  const to = shown === defaultArchive(service) ? undefined : shown;
  const plan = await planDailyBackup({ places: placesOf(service), agents: service.agents, program, to });
  return {
    ...plan,
    archive: shown,
    needsPasswordFile: isDatabase(shown) && (hasPassword || !!service.env.PGPASSWORD),
    async install() {
      // A mistyped place fails now, and not each day where nobody sees it. This also keeps the key for the job.
      await withArchiveToWrite(service, chosen, options, async () => {});
      await plan.install();
    },
  };
}

/** Returns the places that held the daily backup; none if there was none. */
export async function removeBackupSchedule(service: Service): Promise<string[]> {
  return removeDailyBackup(service);
}
