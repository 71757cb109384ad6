import type { Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { samePath } from "@baton/session-store";
import { stampOf, statOf, transcriptsIn } from "./files.ts";
import type { CatalogSource } from "./row.ts";

export interface StoreOptions {
  /** Baton's agent folder. It holds `sessions/`, and the cache in `baton/catalog/`. */
  agentDir: string;
  /** One flat folder that stands in for `<agentDir>/sessions`. */
  sessionDir?: string;
  /** Where the other agents' folders are. */
  home: string;
  /** For the other agents' overrides, such as `CLAUDE_CONFIG_DIR`. */
  env?: Readonly<Record<string, string | undefined>>;
}

interface Store {
  folder: string;
  depth: number;
  /** Whose a native file in it is. Any other file is known by its content. */
  owner: CatalogSource;
}

export interface StoredFile {
  path: string;
  stats: Stats;
  stamp: string;
  owner: CatalogSource;
}

/** Every store's session files, newest first. */
export function storedFiles(options: StoreOptions): StoredFile[] {
  const files: StoredFile[] = [];
  const seen = new Set<string>();
  for (const { folder, depth, owner } of stores(options)) {
    for (const path of transcriptsIn(resolve(folder), { depth })) {
      if (owner === "claude-code" && basename(path).startsWith("agent-")) continue;
      const stats = statOf(path);
      const stamp = stampOf(stats);
      // Overrides and links can make two stores one. Some file systems number no files.
      const identity = stats?.ino ? stamp : path;
      if (!stats?.isFile() || seen.has(identity)) continue;
      seen.add(identity);
      files.push({ path, stats, stamp, owner });
    }
  }
  return files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || (a.path < b.path ? 1 : -1));
}

/** The agent whose store holds `path`, whether or not there is such a file. */
export function ownerOf(options: StoreOptions, path: string): CatalogSource | undefined {
  const all = stores(options);
  for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder)) {
    const store = all.find((one) => samePath(resolve(one.folder), folder));
    if (store) return store.owner;
  }
  return undefined;
}

function stores({ agentDir, sessionDir, home, env = {} }: StoreOptions): Store[] {
  const override = (name: string): string | undefined => env[name]?.replace(/^~(?=$|[/\\])/, () => home) || undefined;
  const piDir = override("PI_CODING_AGENT_DIR");
  const profile = env.OMP_PROFILE || env.PI_PROFILE;
  const ompRoot = resolve(home, override("PI_CONFIG_DIR") ?? ".omp");
  const inProfile = profile && profile !== "default" ? ["profiles", profile] : [];
  const ompAgent = inProfile.length > 0 || !piDir ? join(ompRoot, ...inProfile, "agent") : piDir;
  const dataHome = override("XDG_DATA_HOME");
  const ompFolders = dataHome ? [ompAgent, join(dataHome, "omp", ...inProfile)] : [ompAgent];
  const flat = override("PI_CODING_AGENT_SESSION_DIR");
  const codex = override("CODEX_HOME") ?? join(home, ".codex");
  const store = (owner: CatalogSource, depth: number, ...parts: string[]): Store => ({
    owner,
    depth,
    folder: join(...parts),
  });
  return [
    sessionDir ? store("baton", 1, sessionDir) : store("baton", 2, agentDir, "sessions"),
    store("pi", 2, piDir ?? join(home, ".pi", "agent"), "sessions"),
    ...(flat ? [store("pi", 1, flat)] : []),
    ...ompFolders.flatMap((omp) => [store("omp", 2, omp, "sessions"), store("omp", 3, omp, "archive", "sessions")]),
    store("claude-code", 2, override("CLAUDE_CONFIG_DIR") ?? join(home, ".claude"), "projects"),
    store("codex", 4, codex, "sessions"),
    store("codex", 4, codex, "archived_sessions"),
  ];
}
