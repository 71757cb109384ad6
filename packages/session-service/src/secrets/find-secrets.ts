import { setImmediate as nextTurn } from "node:timers/promises";
import type { CatalogRow } from "@baton/session-catalog";
import { AGENTS } from "@baton/session-import";
import { type Finding, type MaskOptions, type SecretFinding, scanSession } from "@baton/session-redact";
import { listSessions } from "../find/list-sessions.ts";
import type { Filters } from "../find/session-filter.ts";
import { withSession } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { maskOptions } from "../share/mask.ts";
import { type Scanned, scanOne } from "./scan-one.ts";

interface SessionAddress {
  id: string;
  source: string;
  cwd: string;
  path: string;
}

/** One value, wherever it was found. It is never given itself. */
export interface StoredSecret {
  fingerprint: string;
  kind: string;
  /** Newest first. */
  sessions: (SessionAddress & { places: Omit<Finding, "kind">[] })[];
}

export interface SecretScan {
  /** Those of a known vendor come first, then those in the most sessions. */
  secrets: StoredSecret[];
  scanned: number;
  /** Sessions that may hold more: none of one could be read, or with `partly` some of its lines. */
  unread: { path: string; reason: string; partly: boolean }[];
}

export interface SecretScanOptions extends Filters {
  /** Only this session. */
  ref?: Ref;
  limit?: number;
  onProgress?(progress: { done: number; total: number }): void;
  signal?: AbortSignal;
}

/** The kinds that say only where a value stood or how it looked. */
const GENERAL_KIND =
  /^(?:token|secret|api-key|authorization|cookie|(?:env|url|encoded)-secret|(?:url-)?password(?:-hash)?)$/;
/** Below this much reading, starting threads costs more than they save. */
const THREADS_FROM_BYTES = 32 << 20;

/** The secrets in stored sessions: on every branch, in subagents, and in what a share leaves out. It changes nothing. */
export async function findStoredSecrets(service: Service, options: SecretScanOptions = {}): Promise<SecretScan> {
  const { ref } = options;
  const masking = maskOptions(service);
  if (ref !== undefined) {
    return withSession(service, ref, ({ session, path, source }) => {
      const { id, cwd, origin } = session.header;
      const address = { id, source: origin?.source ?? (source === "native" ? "baton" : source), cwd, path };
      return { secrets: grouped([[address, scanSession(session, masking)]]), scanned: 1, unread: [] };
    });
  }
  const rows = await listSessions(service, options);
  const results = await scanAll(service, rows, masking, options);
  const found: [SessionAddress, SecretFinding[]][] = [];
  const unread: SecretScan["unread"] = [];
  for (const [at, { id, source, cwd, path }] of rows.entries()) {
    const result = results[at] as Scanned;
    if ("reason" in result) unread.push({ path, reason: result.reason, partly: false });
    else found.push([{ id, source, cwd, path }, result.findings]);
    if ("damaged" in result && result.damaged) unread.push({ path, reason: "It is damaged", partly: true });
  }
  return { secrets: grouped(found), scanned: found.length, unread };
}

async function scanAll(
  service: Service,
  rows: CatalogRow[],
  masking: MaskOptions,
  { onProgress, signal }: SecretScanOptions,
): Promise<Scanned[]> {
  const copies = await service.catalog.find("", { source: "baton" });
  const copied = new Set(copies.flatMap(({ id, origin }) => (origin ? [id] : [])));
  const { agentDir, sessionDir, home, cwd, env } = service;
  const places = { agentDir, sessionDir, home, cwd, env: { ...env } };
  const ending = new AbortController();
  const ended = signal ? AbortSignal.any([signal, ending.signal]) : ending.signal;
  const isLong = rows.reduce((sum, { size }) => sum + size, 0) >= THREADS_FROM_BYTES;
  const threads = isLong ? (await import("./scan-threads.ts")).startThreads({ places, masking }, ended) : undefined;
  const jobs = rows.map(({ id, key, archived }) => {
    const task = { key, isCopied: copied.has(id) };
    // An adapter that the caller brought cannot cross to another thread, and a copy's original may need one.
    const canCross = !task.isCopied && archived === undefined && AGENTS.some(({ name }) => name === key.agent);
    return { task, answer: canCross ? threads?.run(task) : undefined };
  });
  const results: Scanned[] = [];
  try {
    for (const { task, answer } of jobs) {
      const answered = await answer;
      signal?.throwIfAborted();
      results.push(answered?.result ?? (await scanOne(service, task, masking)));
      onProgress?.({ done: results.length, total: rows.length });
      await nextTurn();
    }
    return results;
  } finally {
    ending.abort();
  }
}

function grouped(found: [SessionAddress, SecretFinding[]][]): StoredSecret[] {
  const secrets = new Map<string, StoredSecret>();
  for (const [address, findings] of found) {
    for (const { fingerprint, kind, ...place } of findings) {
      const secret = secrets.get(fingerprint) ?? { fingerprint, kind, sessions: [] };
      secrets.set(fingerprint, secret);
      if (!GENERAL_KIND.test(kind)) secret.kind = kind;
      if (secret.sessions.at(-1)?.path !== address.path) secret.sessions.push({ ...address, places: [] });
      secret.sessions.at(-1)?.places.push(place);
    }
  }
  const rank = ({ kind }: StoredSecret): number => Number(GENERAL_KIND.test(kind));
  return [...secrets.values()].sort((a, b) => rank(a) - rank(b) || b.sessions.length - a.sessions.length);
}
