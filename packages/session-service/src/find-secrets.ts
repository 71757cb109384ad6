import { setImmediate as breathe } from "node:timers/promises";
import type { SessionFilter } from "@baton/session-catalog";
import type { OpenedSession } from "@baton/session-import";
import { type Finding, scanSession } from "@baton/session-redact";
import { messageOf } from "./errors.ts";
import { withSession } from "./refs/open-ref.ts";
import type { Ref } from "./refs/resolve-ref.ts";
import { defaultSource, type Service } from "./service.ts";
import { maskOptions } from "./share/mask.ts";

/** One value, wherever it was found. It is never given itself. */
export interface StoredSecret {
  fingerprint: string;
  kind: string;
  /** Newest first. */
  sessions: { id: string; source: string; cwd: string; path: string; places: Omit<Finding, "kind">[] }[];
}

export interface SecretScan {
  /** Those that a vendor's format gives away come first, then those in the most sessions. */
  secrets: StoredSecret[];
  scanned: number;
  /** Sessions that could not be read, and so may hold more. */
  unread: { path: string; reason: string }[];
}

export interface SecretScanOptions extends SessionFilter {
  /** Only this session. */
  ref?: Ref;
  /** Every project's sessions, not only this one's. */
  all?: boolean;
  limit?: number;
  onProgress?(progress: { done: number; total: number }): void;
  signal?: AbortSignal;
}

/** The kinds that say only where a value stood or how it looked. */
const GENERAL_KINDS = new Set(["token", "secret", "password", "api-key", "env-secret", "authorization", "url-secret"]);

/** The secrets in stored sessions: every branch, subagents, and what a share would leave out. It changes nothing. */
export async function findStoredSecrets(service: Service, options: SecretScanOptions = {}): Promise<SecretScan> {
  const { ref, all, onProgress, signal, ...filter } = options;
  const masking = maskOptions(service);
  const secrets = new Map<string, StoredSecret>();
  function add(
    { session, path, source: format }: OpenedSession,
    source = format === "native" ? "baton" : format,
  ): void {
    const { id, cwd } = session.header;
    for (const { fingerprint, kind, ...place } of scanSession(session, masking)) {
      const secret = secrets.get(fingerprint) ?? { fingerprint, kind, sessions: [] };
      secrets.set(fingerprint, secret);
      if (GENERAL_KINDS.has(secret.kind) && !GENERAL_KINDS.has(kind)) secret.kind = kind;
      if (secret.sessions.at(-1)?.path !== path) secret.sessions.push({ id, source, cwd, path, places: [] });
      secret.sessions.at(-1)?.places.push(place);
    }
  }
  if (ref !== undefined) {
    await withSession(service, ref, (opened) => add(opened));
    return { secrets: ranked(secrets), scanned: 1, unread: [] };
  }

  const project = all ? undefined : service.cwd;
  const { rows } = await service.catalog.history({
    project,
    ...filter,
    source: filter.source ?? defaultSource(service),
    onProgress,
    signal,
  });
  const unread: SecretScan["unread"] = [];
  for (const [done, { key, source, path }] of rows.entries()) {
    onProgress?.({ done, total: rows.length });
    await breathe(undefined, { signal });
    await withSession(service, key, (opened) => add(opened, source), { skip: ["images"] }).catch((error) => {
      unread.push({ path, reason: messageOf(error) });
    });
  }
  return { secrets: ranked(secrets), scanned: rows.length - unread.length, unread };
}

function ranked(secrets: Map<string, StoredSecret>): StoredSecret[] {
  const rank = ({ kind }: StoredSecret): number => Number(GENERAL_KINDS.has(kind));
  return [...secrets.values()].sort((a, b) => rank(a) - rank(b) || b.sessions.length - a.sessions.length);
}
