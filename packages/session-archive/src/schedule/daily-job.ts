/** A command to run each day. */
export interface DailyJob {
  /** Letters, digits and dashes. Names the files, and so tells this job from the user's others. */
  readonly name: string;
  /** The program's absolute path, then its arguments. */
  readonly command: readonly string[];
  /** A scheduler starts with almost none of the user's. */
  readonly env: Readonly<Record<string, string>>;
  readonly hour: number;
  readonly minute: number;
  /** Where launchd and cron put the output. systemd has its journal. */
  readonly logFile: string;
}

export interface ScheduleHost {
  readonly home: string;
  /** For the scheduler's own programs, which are looked up on its PATH. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform?: NodeJS.Platform;
}

/** What installing a job would add, to show before it is done. */
export interface SchedulePlan {
  readonly scheduler: "systemd" | "launchd" | "cron";
  /** A file's path, or `crontab`, and the text that goes there. */
  readonly additions: readonly { readonly place: string; readonly text: string }[];
  /** Replaces an earlier job of the same name. */
  install(): Promise<void>;
}

export interface Scheduler {
  isAvailable(): Promise<boolean>;
  plan(job: DailyJob): SchedulePlan;
  has(name: string): Promise<boolean>;
  /** Returns the places that held the job. */
  remove(name: string): Promise<string[]>;
}
