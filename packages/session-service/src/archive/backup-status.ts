import { isNearDeletion, sessionIdOf } from "@baton/session-backup";
import type { FoundSession } from "@baton/session-import";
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
    const { length: count } = await withoutBackup(service, adapter.name, old);
    if (count > 0) found.push({ agent: adapter.name, count, days });
  }
  return found;
}

/** Those of an agent's sessions that no archive has in full. */
export async function withoutBackup<Found extends FoundSession>(
  service: Service,
  agent: string,
  sessions: Found[],
): Promise<Found[]> {
  if (sessions.length === 0) return [];
  const sizes = new Map<string | undefined, number>();
  for (const { agent: owner, summary } of (await service[PARTS].archives.list()).states) {
    const name = lastPart(summary.locator);
    if (owner === agent) sizes.set(name, Math.max(summary.size, sizes.get(name) ?? 0));
  }
  return sessions.filter(({ locator, size }) => size > (sizes.get(lastPart(locator)) ?? -1));
}

const lastPart = (path: string): string | undefined => path.split(/[/\\]/).at(-1);
