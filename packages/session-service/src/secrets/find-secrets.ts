import { availableParallelism } from "node:os";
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
import { type Job, type Scanned, scanOne } from "./scan-one.ts";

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
const MOST_THREADS = 4;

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
  const results: Scanned[] = [];
  const waiting = rows.entries();
  let done = 0;
  function take(): Job | undefined {
    const [at = 0, row] = (!signal?.aborted && waiting.next().value) || [];
    const settle = (scanned: Scanned): void => {
      results[at] = scanned;
      onProgress?.({ done: ++done, total: rows.length });
    };
    return row && { task: { key: row.key, isCopied: copied.has(row.id) }, settle };
  }

  const count = Math.min(availableParallelism(), MOST_THREADS);
  const isLong = rows.reduce((sum, { size }) => sum + size, 0) >= THREADS_FROM_BYTES;
  // An adapter that the caller brought cannot cross to another thread.
  if (count > 1 && isLong && service.agents.every((agent) => AGENTS.includes(agent))) {
    const { scanOnThread } = await import("./scan-thread.ts");
    await Promise.all(Array.from({ length: count }, () => scanOnThread(service, masking, take)));
  }
  for (let job = take(); job; job = take()) {
    job.settle(await scanOne(service, job.task, masking));
    await nextTurn();
  }
  signal?.throwIfAborted();
  return results;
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
