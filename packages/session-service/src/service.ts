import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { SessionCatalog } from "@baton/session-catalog";
import type { Problem } from "@baton/session-format";
import { AGENTS, type AgentAdapter, type Places } from "@baton/session-import";
import { SessionStore } from "@baton/session-store";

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
export interface Service extends Places {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** `<agentDir>/baton`: settings, extensions, the share list and the index. */
  readonly ownDir: string;
  readonly agents: readonly AgentAdapter[];
  readonly store: SessionStore;
  readonly catalog: SessionCatalog;
  notify(notice: Notice): void;
}

/** Reads and writes nothing by itself. */
export function createService(options: ServiceOptions = {}): Service {
  const { home = homedir(), cwd = process.cwd(), env = {}, adapters = [], terminal } = options;
  const agentDir = userPath({ home, cwd }, options.agentDir || join(home, ".xcsh", "agent"));
  const sessionDir = options.sessionDir ? userPath({ home, cwd }, options.sessionDir) : undefined;
  const places = { agentDir, sessionDir, home, env };
  return {
    ...places,
    cwd,
    ownDir: join(agentDir, "baton"),
    agents: [...AGENTS, ...adapters],
    store: new SessionStore({ agentDir, sessionDir, terminal }),
    catalog: new SessionCatalog({ ...places, adapters }),
    notify: options.onNotice ?? (() => {}),
  };
}

/** A path as a user typed it, made absolute. */
export function userPath({ home, cwd }: Pick<Service, "home" | "cwd">, typed: string): string {
  return /^~($|[/\\])/.test(typed) ? join(home, typed.slice(2)) : resolve(cwd, typed);
}

/** The only agent to look at, if there is one: a session folder stands for all stores. */
export const defaultSource = ({ sessionDir }: Service): string | undefined => (sessionDir ? "baton" : undefined);

/** The other agent in whose store `path` lies, if any. */
export function foreignOwner({ catalog }: Service, path: string): string | undefined {
  const owner = catalog.ownerOf(path);
  return owner === "baton" ? undefined : owner;
}
