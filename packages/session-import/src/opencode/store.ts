import { isJsonObject, type JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import type { Discovery, FoundSession } from "../source.ts";

/** A database, or a folder of the files that opencode kept before it had one. */
export interface Store {
  links(): Link[];
  /** The session's subagents, and theirs in turn. */
  descendants(id: string): string[];
  session(id: string): StoredSession | undefined;
}

export interface Link {
  id: string;
  parent: string | null;
}

/** A session as opencode exports it, with each piece as JSON. */
export interface StoredSession {
  info: string;
  messages: Buffer[];
}

/** What a store knows of a session without reading it. `state` differs whenever the content does. */
export interface Activity extends Link {
  updated: number;
  size: number;
  state: string | undefined;
}

/** `ids` are those of the sessions and of their subagents. A store that cannot be read has none. */
export type StoreDiscovery = Discovery & { ids?: string[] };

export function sessionsAmong<Row extends Activity>(rows: Row[], pathOf: (row: Row) => string): FoundSession[] {
  return Array.from(familiesOf(rows).values(), (family) => ({
    locator: `${pathOf(family[0])}#${family[0].id}`,
    stamp: family.every(({ state }) => state) ? family.map(({ state }) => state).join() : undefined,
    size: family.reduce((sum, { size }) => sum + size, 0),
    modified: new Date(family[0].updated),
  }));
}

/** Each session by its id, followed by its subagents and theirs in turn. One whose parent is gone heads its own. */
export function familiesOf<Row extends Link>(rows: Row[]): Map<string, [Row, ...Row[]]> {
  const children = new Map<string | null, Row[]>(rows.map(({ id }) => [id, []]));
  const roots = rows.filter((row) => !children.get(row.parent)?.push(row));
  return new Map(
    roots.map((root) => {
      const family: [Row, ...Row[]] = [root];
      for (const member of family) for (const child of children.get(member.id) ?? []) family.push(child);
      return [root.id, family];
    }),
  );
}

/** A record that is not JSON stays as a text that says so, and costs no other record. */
export function recordIn(json: string): JsonObject {
  const record: unknown = unlessFailing(() => JSON.parse(json));
  return isJsonObject(record) ? record : { type: "unreadable", text: json };
}

export const bytesOf = (message: JsonObject): Buffer => Buffer.from(JSON.stringify(message));
