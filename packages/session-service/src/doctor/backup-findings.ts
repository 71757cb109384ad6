import { dailyStatus, isNearDeletion } from "@baton/session-backup";
import type { InventoryItem } from "@baton/session-catalog";
import { counted } from "@baton/session-format";
import { withoutBackup } from "../archive/backup-status.ts";
import { localDay, localMoment } from "../local-time.ts";
import type { Service } from "../service.ts";
import { fine, type Verdict, wrong } from "./finding.ts";

const DAY_MS = 86_400_000;
/** A laptop may have been off over a weekend. */
const OVERDUE_MS = 4 * DAY_MS;

export async function backupFindings(service: Service, items: InventoryItem[]): Promise<Verdict[]> {
  const findings: Verdict[] = [];
  for (const { name, label = name, retentionDays } of service.agents) {
    const own = items.filter(({ agent }) => agent === name);
    if (own.length === 0) continue;
    const unsaved = await withoutBackup(service, name, own);
    const oldest = unsaved.reduce((time, { modified }) => Math.min(time, +modified), Infinity);
    const days = retentionDays?.(service) ?? Infinity;
    const deletion = oldest + days * DAY_MS;
    const when = deletion < Date.now() ? "at its next start" : `on ${localDay(new Date(deletion))}`;
    const text = `${label}: ${unsaved.length} of ${counted(own.length, "session")} not backed up in full`;
    if (unsaved.length === 0) findings.push(fine(`${label}: all backed up`));
    else if (deletion === Infinity) findings.push(fine(text, "Run: baton backup"));
    else
      findings.push(
        (isNearDeletion(oldest, days) ? wrong : fine)(
          `${text}. It deletes the first of them ${when}.`,
          "Run: baton backup",
        ),
      );
  }
  return [...findings, await dailyFinding(service)];
}

async function dailyFinding(service: Service): Promise<Verdict> {
  const { isScheduled, since, last } = await dailyStatus(service);
  const again = "Run: baton backup --schedule";
  if (!isScheduled) return since ? wrong("The scheduler no longer has the daily run.", again) : fine("No daily run");
  if (!since) return wrong("The daily run's launcher is gone, or an older Baton set it up.", again);
  if (last?.failure)
    return wrong(
      `The daily run failed on ${localMoment(last.time)}: ${last.failure}`,
      `Mend what it names. If Node or Baton is gone: baton backup --schedule`,
    );
  if (Date.now() - Math.max(+since, +(last?.time ?? 0)) < OVERDUE_MS)
    return fine(
      last
        ? `The daily run last worked on ${localMoment(last.time)}`
        : "The daily run is scheduled, and has not run yet",
    );
  const remedy =
    "It runs at 12:17 if the machine is on, and under systemd only while you are logged in: loginctl enable-linger";
  return wrong(`The daily run has not run since ${localMoment(last?.time ?? since)}.`, remedy);
}
