import { homedir } from "node:os";
import { join } from "node:path";
import { SessionCatalog } from "@baton/session-catalog";
import type { Problem } from "@baton/session-format";
import { AGENTS, type AgentAdapter, type Places } from "@baton/session-import";
import { SessionStore } from "@baton/session-store";
import { ArchiveListing } from "./archive/archive-listing.ts";
import { archivedSessions } from "./archive/archived-sessions.ts";
import { type Locations, userPath } from "./locations.ts";

/** Something that the user should hear of, although the operation goes on. */
export type Notice =
  /** The reader worked around these. */
  | { kind: "damage"; path: string; problems: readonly Problem[] }
  /** A session grew both in `agent` and in Baton. `shown` is the line of work that was taken. */
  | { kind: "diverged"; agent: string; shown: "original" | "copy"; other: string }
  /** Baton's copy was asked for by its path, and `agent` has gone on with the session since. */
  | { kind: "stale-copy"; agent: string; id: string }
  | { kind: "warning"; message: string };

export interface ServiceOptions {
  /** Baton's agent folder. By default `~/.xcsh/agent`. */
  agentDir?: string;
  /** One flat folder to keep and look for sessions in. Other agents' stores are then left out. */
  sessionDir?: string;
  /** Where the agents' folders are. By default the user's. */
  home?: string;
  /** The project that "here" means, and where relative paths start. By default the current folder. */
  cwd?: string;
  /** For the agents' folder overrides, for `gh`, and for the secrets in it, which are masked. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Adapters for more agents than those that Baton knows. */
  adapters?: readonly AgentAdapter[];
  /** From session-store's `terminalId`, for breadcrumbs. */
  terminal?: string;
  onNotice?(notice: Notice): void;
}

/** What every operation works with. */
export interface Service extends Omit<Places, "cwd">, Omit<Locations, "home"> {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly agents: readonly AgentAdapter[];
  readonly store: SessionStore;
  readonly catalog: SessionCatalog;
  readonly archives: ArchiveListing;
  notify(notice: Notice): void;
}

/** Reads and writes nothing by itself. */
export function createService(options: ServiceOptions = {}): Service {
  const { home = homedir(), cwd = process.cwd(), env = {}, adapters = [], terminal } = options;
  const agentDir = userPath({ home, cwd }, options.agentDir || join(home, ".xcsh", "agent"));
  const sessionDir = options.sessionDir ? userPath({ home, cwd }, options.sessionDir) : undefined;
  const places = { agentDir, sessionDir, home, cwd, env };
  const xcshIn = (name: string): string | undefined => (env[name] ? join(env[name], "xcsh") : undefined);
  const xdg = { dataDir: xcshIn("XDG_DATA_HOME"), stateDir: xcshIn("XDG_STATE_HOME") };
  const ownDir = join(agentDir, "baton");
  const archives = new ArchiveListing({ home, cwd, ownDir });
  const added = [...adapters, archivedSessions(archives, [...AGENTS, ...adapters])];
  return {
    ...places,
    ownDir,
    archives,
    agents: [...AGENTS, ...added],
    store: new SessionStore({ agentDir, sessionDir, terminal, ...xdg }),
    catalog: new SessionCatalog({ ...places, adapters: added }),
    notify: options.onNotice ?? (() => {}),
  };
}

export { userPath };

/** The only agent to look at, if there is one: a session folder stands for all stores. */
export const defaultSource = ({ sessionDir }: Service): string | undefined => (sessionDir ? "baton" : undefined);

/** The other agent in whose store `path` lies, if any. */
export function foreignOwner({ catalog }: Service, path: string): string | undefined {
  const owner = catalog.ownerOf(path);
  return owner === "baton" ? undefined : owner;
}
