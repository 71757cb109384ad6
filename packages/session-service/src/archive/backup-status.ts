import type { SessionKey } from "@baton/session-import";
import type { Service } from "../service.ts";

const DAY_MS = 86_400_000;
const WARNING_DAYS = 7;

export interface Backup {
  archive: string;
  machine: string;
  storedAt: string;
  /** The time of the last entry that it has. The session may have gone on since. */
  modified: string;
}

/** The session's furthest backup, if it has one. Reads no transcript. */
export async function backupOf(service: Service, key: Pick<SessionKey, "agent" | "id">): Promise<Backup | undefined> {
  const state = (await service.archives.states()).find(({ agent, id }) => agent === key.agent && id === key.id);
  return (
    state && {
      archive: state.archive,
      machine: state.machine,
      storedAt: state.storedAt,
      modified: state.summary.modified,
    }
  );
}

/** For each agent that deletes old sessions: how many it will within a week, that no backup has in full. */
export async function sessionsNearDeletion(
  service: Service,
): Promise<{ agent: string; count: number; days: number }[]> {
  const found = [];
  for (const adapter of service.agents) {
    const days = adapter.retentionDays?.(service);
    if (days === undefined) continue;
    const old = (await adapter.discover(service)).filter(({ modified }) => isNearDeletion(+modified, days));
    if (old.length === 0) continue;
    const stored = (await service.archives.states()).filter(({ agent }) => agent === adapter.name);
    const sizes = new Map(stored.map(({ file, summary }) => [lastPart(file), summary.size]));
    const count = old.filter(({ locator, size }) => size > (sizes.get(lastPart(locator)) ?? 0)).length;
    if (count > 0) found.push({ agent: adapter.name, count, days });
  }
  return found;
}

export function isNearDeletion(modified: number, retentionDays: number): boolean {
  return Date.now() - modified > (retentionDays - WARNING_DAYS) * DAY_MS;
}

const lastPart = (path: string): string | undefined => path.split(/[/\\]/).at(-1);
