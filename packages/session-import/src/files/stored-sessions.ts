import { isJsonObject, type JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import type { FoundSession } from "../source.ts";

export interface Link {
  id: string;
  parent: string | null;
}

/** What a database knows of a session without reading it. `state` differs whenever the content does. */
export interface Activity extends Link {
  updated: number;
  /** Roughly, in bytes. 0 for a draft that has no message yet. */
  size: number;
  state: string | undefined;
}

export function sessionsAmong<Row extends Activity>(rows: Row[], pathOf: (row: Row) => string): FoundSession[] {
  return Array.from(familiesOf(rows).values(), (family) => ({
    locator: `${pathOf(family[0])}#${family[0].id}`,
    // With its place, since two sessions with one stamp would be taken for one file under two names.
    stamp: family.every(({ state }) => state)
      ? [pathOf(family[0]), family[0].id, ...family.map(({ state }) => state)].join()
      : undefined,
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
