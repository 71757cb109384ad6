import { SessionArchiveError } from "../errors.ts";
import { cron } from "./cron.ts";
import type { DailyJob, ScheduleHost, SchedulePlan } from "./daily-job.ts";
import { launchd } from "./launchd.ts";
import { systemd } from "./systemd.ts";

/** In order of preference: the first two make up for a run that was missed while the machine slept. */
const SCHEDULERS = [launchd, systemd, cron];

/** Chooses the system's scheduler, and says what it would be given. Changes nothing until `install` is called. */
export async function planSchedule(job: DailyJob, host: ScheduleHost): Promise<SchedulePlan> {
  checkName(job.name);
  const broken = [...job.command, ...Object.entries(job.env).flat(), job.logFile].find((word) => /\p{Cc}/u.test(word));
  if (broken !== undefined) {
    throw new SessionArchiveError("schedule", `Cannot schedule ${JSON.stringify(broken)}: it has a control character`);
  }
  for (const scheduler of SCHEDULERS.map((make) => make(host))) {
    if (await scheduler.isAvailable()) return scheduler.plan(job);
  }
  throw new SessionArchiveError("schedule", "Found no systemd user session, launchd or cron to schedule with.");
}

export async function hasSchedule(name: string, host: ScheduleHost): Promise<boolean> {
  // A user who is barred from cron has no job there.
  for (const scheduler of SCHEDULERS.map((make) => make(host)))
    if (await scheduler.has(name).catch(() => false)) return true;
  return false;
}

/** Takes the job out of whichever scheduler has it, and returns the places that held it. */
export async function removeSchedule(name: string, host: ScheduleHost): Promise<string[]> {
  checkName(name);
  const places: string[] = [];
  for (const make of SCHEDULERS) {
    // A user who is barred from cron can still take away a timer.
    const removed = make(host).remove(name);
    places.push(...(await (places.length ? removed.catch(() => []) : removed)));
  }
  return places;
}

function checkName(name: string): void {
  if (!/^\w[\w-]*$/.test(name))
    throw new SessionArchiveError("schedule", `Not a name for a job: ${JSON.stringify(name)}`);
}
