import { FORMAT_VERSION } from "@baton/session-format";
import { SessionStoreError } from "@baton/session-store";
import type { RawFile } from "../adapter.ts";
import { convert } from "../convert.ts";
import { readDatabase } from "../files/sqlite.ts";
import type { OpenedSession, OpenOptions } from "../source.ts";
import { descendantsOf, familiesOf, linksIn, type StoredSession, storedSession } from "./database.ts";
import { readOpencode } from "./reader.ts";

export interface Row {
  database: string;
  id: string;
  locator: string;
}

/** The session first, then its subagents, all from one moment. */
async function readFamily({ database, id, locator }: Row, withSubagents: boolean): Promise<Map<string, StoredSession>> {
  const family = await readDatabase(database, (query) =>
    [id, ...(withSubagents ? descendantsOf(query, id) : [])].flatMap((one) => {
      const session = storedSession(query, one);
      return session ? [[one, session] as const] : [];
    }),
  );
  if (family[0]?.[0] !== id)
    throw new SessionStoreError("not-found", `${database} has no session ${id}`, { path: locator });
  return new Map(family);
}

const NEWLINE = Buffer.from("\n");

const asLines = ({ info, messages }: StoredSession): Buffer[] =>
  [Buffer.from(`{"info":${info},"messages":[]}`), ...messages].flatMap((line) => [line, NEWLINE]);

export async function openStored(row: Row, { skip }: OpenOptions): Promise<OpenedSession> {
  const family = await readFamily(row, !skip?.includes("subagents"));
  const files = [...family].map(([agentId, session]) => ({ agentId, chunks: asLines(session) }));
  const options = { path: row.locator, subagents: () => files };
  const { session } = await convert("opencode", readOpencode, files[0]?.chunks ?? [], options);
  return {
    path: row.locator,
    session,
    storedVersion: FORMAT_VERSION,
    source: "opencode",
    compressed: false,
    close() {},
  };
}

/** Documents that `opencode import` takes. Each message has a line, so that a session which grew has mostly old lines. */
export async function exportStored(row: Row, listings = new Map<string, unknown>()): Promise<RawFile[]> {
  if (!listings.has(row.database)) listings.set(row.database, familiesOf(await readDatabase(row.database, linksIn)));
  const family = (listings.get(row.database) as Map<string, { id: string }[]>).get(row.id) ?? [row];
  return family.map(({ id }) => ({
    name: id === row.id ? `exports/${id}.json` : `exports/${row.id}/${id}.json`,
    async *read() {
      const { info, messages } = (await readFamily({ ...row, id }, false)).get(id) as StoredSession;
      yield Buffer.from(`{\n"info":${info},\n"messages":[\n`);
      for (const [at, message] of messages.entries()) yield* [Buffer.from(at > 0 ? "," : ""), message, NEWLINE];
      yield Buffer.from("]}\n");
    },
  }));
}
