import {
  type AgentAdapter,
  type Discovery,
  type FoundSession,
  type Places,
  problemAt,
  type SessionSource,
  type SourceProblem,
} from "@baton/session-import";
import { realPath } from "../files.ts";

/** Where a catalog looks. */
export interface Sources {
  places: Places;
  agents: readonly AgentAdapter[];
  /** The agents, and the sources that hold sessions for them. */
  all: readonly SessionSource[];
  /** The role under which this user is in the team, if that is among the sources. */
  author?: string;
}

/** A file, or a session in a database or an archive. Its stamp takes in `readers`. */
export interface FoundFile extends FoundSession {
  /** The agent in whose store it is or was. */
  agent: string;
  /** The versions of the adapters that could read it. */
  readers: string;
}

/** Asks every source, so that one which fails costs only its own sessions. The files come newest first. */
export async function discoverAll(
  { places, agents, all }: Sources,
  index: { memoOf(source: string): unknown; saveMemo(source: string, memo: unknown): void },
): Promise<{ files: FoundFile[]; problems: SourceProblem[] }> {
  // A file is read by the adapter that knows its content, whoever found it.
  const fileReaders = agents.flatMap(({ detect, version }) => (detect ? version : [])).join(".");
  const files: FoundFile[] = [];
  const problems = new Map<string, SourceProblem>();
  const seen = new Set<string>();
  for (const source of all) {
    const adapter = agents.find((one) => one === source);
    const readers = adapter && !adapter.folders ? `${fileReaders}.${adapter.version}` : fileReaders;
    const memo = adapter?.folders && !adapter.stores ? undefined : index.memoOf(source.name);
    const discovery = await ask(source, places, memo);
    if (discovery.memo !== memo) index.saveMemo(source.name, discovery.memo);
    for (const problem of discovery.problems) {
      // Overrides and links can make two agents' folders one.
      if (!problems.has(problem.place + problem.cause))
        problems.set(problem.place + problem.cause, { agent: adapter?.name, ...problem });
    }
    for (const { locator, stamp, size, modified, parentId, archived, isTeams } of discovery.sessions) {
      // A file has the same stamp under each of its names.
      const identity = adapter?.folders ? (stamp ?? realPath(locator)) : `${source.name} ${locator}`;
      if (seen.has(identity)) continue;
      seen.add(identity);
      const agent = isTeams ? "baton" : (archived?.agent ?? source.name);
      // Spelled out, since a spread with added fields is slow enough to show in a long list.
      files.push({
        locator,
        size,
        modified,
        parentId,
        archived,
        isTeams,
        agent,
        readers,
        stamp: stamp && `${readers}:${stamp}`,
      });
    }
  }
  files.sort((a, b) => b.modified.getTime() - a.modified.getTime() || (a.locator < b.locator ? 1 : -1));
  return { files, problems: [...problems.values()] };
}

async function ask(source: SessionSource, places: Places, memo: unknown): Promise<Discovery> {
  try {
    const discovery = await source.discover(places, memo);
    if (!discovery.sessions || !discovery.problems) throw new TypeError("discover() must give { sessions, problems }");
    return discovery;
  } catch (error) {
    return { sessions: [], problems: [problemAt(`the sessions of ${source.name}`, error)], memo };
  }
}
