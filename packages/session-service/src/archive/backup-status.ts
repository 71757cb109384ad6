import { isNearDeletion, sessionIdOf } from "@baton/session-backup";
import type { SessionKey } from "@baton/session-store";
import { PARTS, type Service } from "../service.ts";

export interface Backup {
  archive: string;
  machine: string;
  storedAt: string;
  /** The time of the last entry that it has. The session may have gone on since. */
  modified: string;
}

/** The session's furthest backup, if it has one. Reads no transcript. */
export async function backupOf(service: Service, key: SessionKey): Promise<Backup | undefined> {
  const [state] = (await service[PARTS].archives.list()).states
    .filter((state) => state.agent === key.agent && sessionIdOf(state) === key.id)
    .sort((a, b) => b.summary.modified.localeCompare(a.summary.modified));
  if (!state) return undefined;
  const { archive, machine, storedAt, summary } = state;
  return { archive, machine, storedAt, modified: summary.modified };
}

/** For each agent that deletes old sessions: how many it will within a week, that no backup has in full. */
export async function sessionsNearDeletion(
  service: Service,
): Promise<{ agent: string; count: number; days: number }[]> {
  const found = [];
  for (const adapter of service.agents) {
    const days = adapter.retentionDays?.(service);
    if (days === undefined) continue;
    const old = (await adapter.discover(service)).sessions.filter(({ modified }) => isNearDeletion(+modified, days));
    if (old.length === 0) continue;
    const stored = (await service[PARTS].archives.list()).states.filter(({ agent }) => agent === adapter.name);
    const sizes = new Map(stored.map(({ summary }) => [lastPart(summary.locator), summary.size]));
    const count = old.filter(({ locator, size }) => size > (sizes.get(lastPart(locator)) ?? 0)).length;
    if (count > 0) found.push({ agent: adapter.name, count, days });
  }
  return found;
}

const lastPart = (path: string): string | undefined => path.split(/[/\\]/).at(-1);
