import { homedir } from "node:os";
import { join } from "node:path";
import { ArchiveSource } from "@baton/session-backup";
import { type CatalogOptions, SessionCatalog } from "@baton/session-catalog";
import type { Problem } from "@baton/session-format";
import { AGENTS, type AgentAdapter, type Places, type SessionSource, type SourceProblem } from "@baton/session-import";
import { SessionStore } from "@baton/session-store";
import { type AskPassphrase, knownArchives } from "./archive/archives.ts";
import { type Locations, userPath } from "./locations.ts";

/** Something that the user should hear of, although the operation goes on. */
export type Notice =
  /** The reader worked around these. */
  | { kind: "damage"; path: string; problems: readonly Problem[] }
  /** A session grew both in `agent` and in Baton. `shown` is the line of work that was taken. */
  | { kind: "diverged"; agent: string; shown: "original" | "copy"; other: string }
  /** Baton's copy was asked for by its path, and `agent` has gone on with the session since. */
  | { kind: "stale-copy"; agent: string; id: string }
  /** Something that should hold sessions cannot be read. It comes this way where the result has no `problems`. */
  | { kind: "problem"; problem: SourceProblem }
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
  /** For the agents' folder overrides, for `gh`, for archives (the PG variables, BATON_ARCHIVE_PASSWORD), and for the secrets in it, which are masked. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Adapters for more agents than those that Baton knows. */
  adapters?: readonly AgentAdapter[];
  /** From session-store's `terminalId`, for breadcrumbs. */
  terminal?: string;
  onNotice?(notice: Notice): void;
  /** For an archive whose key is not on this machine, unless `env` has BATON_ARCHIVE_PASSWORD. A list never calls it. */
  askPassphrase?: AskPassphrase;
}

/** @internal */
export const PARTS = Symbol("parts");

/** What the operations work on. A host reaches these only through them. */
interface Parts {
  store: SessionStore;
  catalog: SessionCatalog;
  archives: ArchiveSource;
  /** Makes a catalog like `catalog` that has one more source. */
  catalogWith(source: SessionSource, team: CatalogOptions["team"]): SessionCatalog;
}

/** What every operation works with. */
export interface Service extends Omit<Places, "cwd">, Omit<Locations, "home"> {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly agents: readonly AgentAdapter[];
  /** @internal */
  readonly [PARTS]: Parts;
  notify(notice: Notice): void;
  readonly askPassphrase?: AskPassphrase;
  /** Set by `withTeam`: the role under which this user is in the team whose sessions it takes in. */
  readonly author?: string;
}

/** Reads and writes nothing by itself. */
export function createService(options: ServiceOptions = {}): Service {
  const { home = homedir(), cwd = process.cwd(), env = {}, adapters = [], terminal, askPassphrase } = options;
  const agentDir = userPath({ home, cwd }, options.agentDir || join(home, ".xcsh", "agent"));
  const sessionDir = options.sessionDir ? userPath({ home, cwd }, options.sessionDir) : undefined;
  const places = { agentDir, sessionDir, home, cwd, env };
  const ownDir = join(agentDir, "baton");
  const agents = [...AGENTS, ...adapters];
  const notify = options.onNotice ?? (() => {});
  const onBypass = (reason: string): void =>
    notify({
      kind: "warning",
      message: `The index could not be used (${reason}), so the sessions were read without it.`,
    });
  const archives = new ArchiveSource(knownArchives({ home, cwd, ownDir, env, notify }), agents);
  const catalog = new SessionCatalog({ ...places, adapters, sources: [archives], onBypass });
  const catalogWith: Parts["catalogWith"] = (source, team) =>
    new SessionCatalog({ ...places, adapters, sources: [archives, source], team, onBypass });
  const store = new SessionStore({ agentDir, sessionDir, terminal, env });
  return { ...places, ownDir, agents, notify, askPassphrase, [PARTS]: { store, catalog, archives, catalogWith } };
}

/** The service's places alone, as plain data. */
export function placesOf({ agentDir, sessionDir, home, cwd, env }: Service): Places {
  return { agentDir, sessionDir, home, cwd, env: { ...env } };
}

export function notifyProblems(service: Service, problems: readonly SourceProblem[]): void {
  for (const problem of problems) service.notify({ kind: "problem", problem });
}

export { userPath };

/** The only agent to look at, if there is one: a session folder stands for all stores. */
export const defaultSource = ({ sessionDir }: Service): string | undefined => (sessionDir ? "baton" : undefined);

/** The agent in whose store `path` lies, if any. */
export const ownerOf = (service: Service, path: string): string | undefined => service[PARTS].catalog.ownerOf(path);

/** The other agent in whose store `path` lies, if any. */
export function foreignOwner(service: Service, path: string): string | undefined {
  const owner = ownerOf(service, path);
  return owner === "baton" ? undefined : owner;
}
