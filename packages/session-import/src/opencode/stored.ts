import { dirname } from "node:path";
import { FORMAT_VERSION } from "@baton/session-format";
import { SessionStoreError } from "@baton/session-store";
import type { RawFile } from "../adapter.ts";
import { convert } from "../convert.ts";
import type { Row } from "../files/database-layout.ts";
import { readDatabase } from "../files/sqlite.ts";
import { familiesOf } from "../files/stored-sessions.ts";
import type { OpenedSession, OpenOptions } from "../source.ts";
import { databaseStore } from "./database.ts";
import { olderStore } from "./older-files.ts";
import { isOlderFile, type Product } from "./places.ts";
import type { Store, StoredSession } from "./store.ts";
import type { StoreAgent } from "./store-agent.ts";

/** Runs `use` on one state of the database, or on the older files around a session's own. */
function withStore<Result>(product: Product, { path }: Row, use: (store: Store) => Result): Result {
  return isOlderFile(path) ? use(olderStore(path)) : readDatabase(path, (query) => use(databaseStore(query, product)));
}

/** The session first, then its subagents, all from one moment. */
async function readFamily(product: Product, row: Row, withSubagents: boolean): Promise<Map<string, StoredSession>> {
  const { path, id, locator } = row;
  const family = withStore(product, row, (store) =>
    // By name, which is the order of their files in an archive.
    [id, ...(withSubagents ? store.descendants(id).sort() : [])].flatMap((one) => {
      const session = store.session(one);
      return session ? [[one, session] as const] : [];
    }),
  );
  if (family[0]?.[0] !== id)
    throw new SessionStoreError("not-found", `${path} has no session ${id}`, { path: locator });
  return new Map(family);
}

const NEWLINE = Buffer.from("\n");

const asLines = ({ info, messages }: StoredSession): Buffer[] =>
  [Buffer.from(`{"info":${info},"messages":[]}`), ...messages].flatMap((line) => [line, NEWLINE]);

export async function openStored(agent: StoreAgent, row: Row, { skip }: OpenOptions): Promise<OpenedSession> {
  const family = await readFamily(agent.product, row, !skip?.includes("subagents"));
  const files = [...family].map(([agentId, session]) => ({ agentId, chunks: asLines(session) }));
  const options = { path: row.locator, subagents: () => files };
  const { session } = await convert(agent.name, await agent.reader(), files[0]?.chunks ?? [], options);
  return {
    path: row.locator,
    session,
    storedVersion: FORMAT_VERSION,
    source: agent.name,
    compressed: false,
    close() {},
  };
}

/** Documents such as opencode exports, each parent before its subagents. Each message has a line, so that a session which grew has mostly old lines. */
export async function exportStored(
  { product, exportFolder }: StoreAgent,
  row: Row,
  listings = new Map<string, unknown>(),
): Promise<RawFile[]> {
  const key = isOlderFile(row.path) ? dirname(row.path) : row.path;
  if (!listings.has(key)) listings.set(key, familiesOf(withStore(product, row, (store) => store.links())));
  const family = (listings.get(key) as Map<string, { id: string }[]>).get(row.id) ?? [row];
  return family.map(({ id }) => ({
    name: id === row.id ? `${exportFolder}/${id}.json` : `${exportFolder}/${row.id}/${id}.json`,
    async *read() {
      const { info, messages } = (await readFamily(product, { ...row, id }, false)).get(id) as StoredSession;
      yield Buffer.from(`{\n"info":${info},\n"messages":[\n`);
      for (const [at, message] of messages.entries()) yield* [Buffer.from(at > 0 ? "," : ""), message, NEWLINE];
      yield Buffer.from("]}\n");
    },
  }));
}
