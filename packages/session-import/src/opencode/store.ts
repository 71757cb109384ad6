import type { Link } from "../files/stored-sessions.ts";
import type { Discovery } from "../source.ts";

/** A database, or a folder of the files that opencode kept before it had one. */
export interface Store {
  links(): Link[];
  /** The session's subagents, and theirs in turn. */
  descendants(id: string): string[];
  session(id: string): StoredSession | undefined;
}

/** A session as opencode exports it, with each piece as JSON. */
export interface StoredSession {
  info: string;
  messages: Buffer[];
}

/** `ids` are those of the sessions and of their subagents. A store that cannot be read has none. */
export type StoreDiscovery = Discovery & { ids?: string[] };
