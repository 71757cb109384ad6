import { setImmediate as nextTurn } from "node:timers/promises";
import { type CatalogRow, needsText, ThreadPool } from "@baton/session-catalog";
import { AGENTS, type SourceProblem } from "@baton/session-import";
import { type Finding, type SecretFinding, scanSession } from "@baton/session-redact";
import { type Filters, sessionFilter } from "../find/session-filter.ts";
import { withSession } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import { PARTS, placesOf, type Service } from "../service.ts";
import { maskOptions } from "../way-out/mask-options.ts";
import { type Scanned, type ScanTask, scanOne } from "./scan-one.ts";

type SessionAddress = Pick<CatalogRow, "id" | "source" | "cwd" | "path">;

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
  /** What could not be read, and may hold more. */
  problems: SourceProblem[];
  /** The sessions of which some lines were skipped. */
  damaged: string[];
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

/** The secrets in stored sessions: on every branch, in subagents, and in what a share leaves out. It changes nothing. */
export async function findStoredSecrets(service: Service, options: SecretScanOptions = {}): Promise<SecretScan> {
  const { ref, onProgress, signal } = options;
  const masking = maskOptions(service);
  if (ref !== undefined) {
    return withSession(service, ref, ({ session, path, source }) => {
      const { id, cwd, origin } = session.header;
      const address = { id, source: origin?.source ?? (source === "native" ? "baton" : source), cwd, path };
      return { secrets: grouped([[address, scanSession(session, masking)]]), scanned: 1, problems: [], damaged: [] };
    });
  }
  const { catalog, archives } = service[PARTS];
  archives.retrySilent();
  const filter = sessionFilter(service, { ...options, hidden: options.hidden || "too" });
  const snapshot = await catalog.sync({ ...filter, text: needsText(filter), signal });
  const { rows, problems: unlisted } = await snapshot.list({ ...filter, limit: options.limit });
  const places = placesOf(service);
  const pool = new ThreadPool(new URL("./scan-worker.js", import.meta.url), (task: ScanTask) => scanOne(service, task));
  const scan = ({ path, size }: CatalogRow): Promise<Scanned> => {
    const files = snapshot.filesOf(path);
    const canCross = files.every(({ archived, agent }) => !archived && AGENTS.some(({ name }) => name === agent));
    return pool.run({ files, places, masking }, { bytes: size, canCross });
  };
  const found: [SessionAddress, SecretFinding[]][] = [];
  const problems = new Map(unlisted.map((problem) => [problem.place, problem]));
  const damaged: string[] = [];
  let done = 0;
  for await (const [{ id, source, cwd, path }, result] of pool.map(rows, scan)) {
    if (result.findings) found.push([{ id, source, cwd, path }, result.findings]);
    if (result.isDamaged) damaged.push(path);
    for (const problem of result.problems) problems.set(problem.place, problem);
    onProgress?.({ done: ++done, total: rows.length });
    await nextTurn();
    signal?.throwIfAborted();
  }
  return { secrets: grouped(found), scanned: found.length, problems: [...problems.values()], damaged };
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
