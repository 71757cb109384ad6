import { hash } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { statOf, writeWholeFile } from "@baton/session-store";
import { localCopy, type Row } from "./local-copy.ts";
import type { Membership } from "./membership.ts";
import { asMember, PLAIN_WORD } from "./schema.ts";
import type { Access, Query } from "./transaction.ts";

const BATCH = { rows: 500, bytes: 16 << 20 };
const WRITERS = 4;

/**
 * A copy's file is named after its time, its size and all that is in it. So the folder's names are the only record of
 * what was fetched: a fetch that was cut short, or ran beside another, is put right by the next.
 */
const NAME = `format('%s-%s-%s.jsonl.gz', floor(extract(epoch FROM modified) * 1000)::bigint, octet_length(content),
  left(encode(sha256(convert_to(format('%s %s %s %s', agent, id, length(subfolder), subfolder || author), 'UTF8') || digest), 'hex'), 32))`;
const FILE_NAME = /^(\d+)-(\d+)-[\da-f]{32}\.jsonl\.gz$/;
const OF_REPOSITORY = "FROM baton_team.sessions WHERE remotes && $1 AND content IS NOT NULL";

export interface FetchedCopy {
  path: string;
  modified: Date;
  /** Gzipped. */
  size: number;
}

export interface Fetched {
  role: string;
  added: number;
  removed: number;
}

export interface FetchOptions {
  onProgress?(done: number, total: number): void;
  /** Hears that copies are about to be removed, also in a fetch that then fails. */
  onRemoval?(): void;
}

const copiesFolder = ({ folder }: Membership): string => join(folder, "sessions");
const markOf = ({ folder }: Membership): string => join(folder, "last-fetch");

const namesOf = (membership: Membership): string[] =>
  statOf(copiesFolder(membership)) ? readdirSync(copiesFolder(membership)).filter((name) => FILE_NAME.test(name)) : [];

export function fetchedCopies(membership: Membership): FetchedCopy[] {
  const folder = join(copiesFolder(membership), "/");
  return namesOf(membership).map((name) => {
    const [, time, size] = FILE_NAME.exec(name) as string[];
    return { path: folder + name, modified: new Date(Number(time)), size: Number(size) };
  });
}

/** When the last whole fetch ended. */
export const lastFetch = (membership: Membership): Date | undefined => statOf(markOf(membership))?.mtime;

export function dropCopies(membership: Membership): void {
  for (const path of [markOf(membership), copiesFolder(membership)]) rmSync(path, { recursive: true, force: true });
}

/** Makes the folder hold the team's sessions of this repository, and no others. Only what changed is sent. */
export async function fetchCopies(
  access: Access,
  membership: Membership,
  { onProgress, onRemoval }: FetchOptions = {},
): Promise<Fetched> {
  const { remotes } = membership;
  const fetched = await asMember(access, "read", async (query, role) => {
    const had = new Set(namesOf(membership));
    const sql = `SELECT encode(sha256(convert_to(coalesce(string_agg(name, '' ORDER BY name COLLATE "C"), ''), 'UTF8')), 'hex') AS all
      FROM (SELECT ${NAME} AS name ${OF_REPOSITORY} OFFSET 0) names`;
    const [theirs] = await query<{ all: string }>(sql, [remotes]);
    if (theirs?.all === hash("sha256", [...had].sort().join(""))) return { role, added: 0, removed: 0 };

    const rows = await query<Listed>(`SELECT ctid::text AS place, ${NAME} AS name ${OF_REPOSITORY}`, [remotes]);
    const missing = rows.filter(({ name }) => FILE_NAME.test(name) && !had.delete(name));
    // What was withdrawn goes first, in case the connection drops.
    if (had.size > 0) onRemoval?.();
    for (const name of had) rmSync(join(copiesFolder(membership), name), { force: true });
    let done = 0;
    for (const batch of batchesOf(missing)) {
      onProgress?.(done, missing.length);
      await store(query, membership, batch);
      done += batch.length;
    }
    return { role, added: missing.length, removed: had.size };
  });
  await writeWholeFile(markOf(membership), [], { sync: "nothing" });
  return fetched;
}

/** `place` is where the row lies, which holds for the transaction. */
interface Listed {
  place: string;
  name: string;
}

function batchesOf(rows: Listed[]): Listed[][] {
  const batches: Listed[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const row of rows) {
    if (bytes > BATCH.bytes || batches.at(-1)?.length === BATCH.rows) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(row);
    bytes += Number(FILE_NAME.exec(row.name)?.[2]);
  }
  return batches;
}

async function store(query: Query, membership: Membership, batch: Listed[]): Promise<void> {
  const names = new Map(batch.map(({ place, name }) => [place, name]));
  const rows = await query<Row & { place: string }>(
    `SELECT ctid::text AS place, author, agent, id, subfolder, first_push AS "firstPush", content
     FROM baton_team.sessions WHERE ctid = ANY($1::tid[])`,
    [[...names.keys()]],
  );
  const waiting = rows.filter(({ agent, id }) => PLAIN_WORD.test(agent) && PLAIN_WORD.test(id)).values();
  async function writeEach(): Promise<void> {
    for (const row of waiting) {
      const path = join(copiesFolder(membership), names.get(row.place) as string);
      await writeWholeFile(path, [await localCopy(row, membership.root)], { sync: "content" });
    }
  }
  await Promise.all(Array.from({ length: WRITERS }, writeEach));
}
