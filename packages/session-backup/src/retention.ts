const DAY_MS = 86_400_000;
const WARNING_DAYS = 7;

/** Whether an agent that keeps sessions for so many days will delete this one within a week. */
export function isNearDeletion(modified: number, retentionDays: number): boolean {
  return Date.now() - modified > (retentionDays - WARNING_DAYS) * DAY_MS;
}
