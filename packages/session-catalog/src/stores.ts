import { dirname, resolve } from "node:path";
import { AGENTS, type AgentAdapter, type FoundSession, type Places } from "@baton/session-import";
import { samePath, statOf } from "@baton/session-store";
import { realPath } from "./files.ts";

export interface StoreOptions extends Places {
  /** Adapters for more agents than those that Baton knows. */
  adapters?: readonly AgentAdapter[];
}

export interface StoredSession extends FoundSession {
  /** The agent whose adapter found it. */
  agent: string;
  /** The versions of the adapters that could read it. */
  readers: string;
}

export const agentsOf = ({ adapters = [] }: StoreOptions): AgentAdapter[] => [...AGENTS, ...adapters];

/** Every agent's sessions, newest first. Each stamp takes in its adapter's version. */
export async function storedSessions(options: StoreOptions): Promise<StoredSession[]> {
  const agents = agentsOf(options);
  // A file is read by the adapter that knows its content, whoever found it.
  const fileReaders = agents.flatMap(({ detect, version }) => (detect ? version : [])).join(".");
  const sessions: StoredSession[] = [];
  const seen = new Set<string>();
  const sizes = new Map<string, number>();
  for (const adapter of agents) {
    const readers = adapter.folders ? fileReaders : `${fileReaders}.${adapter.version}`;
    for (const found of await adapter.discover(options)) {
      // An archive comes last. What it has of a session that is here in full adds nothing.
      if (found.archived?.originals.some((locator) => (sizes.get(locator) ?? -1) >= found.size)) continue;
      sizes.set(found.locator, found.size);
      // Overrides and links can make two agents' folders one. A file has the same stamp under each of its names.
      const identity = adapter.folders ? (found.stamp ?? realPath(found.locator)) : `${adapter.name} ${found.locator}`;
      if (seen.has(identity)) continue;
      seen.add(identity);
      const agent = found.archived?.agent ?? adapter.name;
      // Spelled out, here and for each row, since a spread with added fields is slow enough to show in a long list.
      const { locator, size, modified, archived } = found;
      const stamp = found.stamp && `${readers}:${found.stamp}`;
      sessions.push({ locator, size, modified, archived, agent, readers, stamp });
    }
  }
  return sessions.sort((a, b) => b.modified.getTime() - a.modified.getTime() || (a.locator < b.locator ? 1 : -1));
}

/** The agent whose store holds `path`, whether or not there is such a file. */
export function ownerOf(options: StoreOptions, path: string): string | undefined {
  const all = agentsOf(options).flatMap(({ name, folders }) =>
    (folders?.(options) ?? []).map((folder) => ({ name, folder: resolve(folder.path) })),
  );
  for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder)) {
    const store = all.find((one) => samePath(one.folder, folder));
    if (store) return store.name;
  }
  return undefined;
}

/** Tells whether a session has been deleted. A file in a store that this run does not look at has not. */
export function deletionTest(present: StoredSession[]): (locator: string) => boolean {
  const locators = new Set(present.map((session) => session.locator));
  return (locator) => !locators.has(locator) && !statOf(locator);
}
