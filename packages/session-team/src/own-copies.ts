import { createHash } from "node:crypto";
import { asMember, PLAIN_WORD } from "./schema.ts";
import type { Access } from "./transaction.ts";

export interface CopyKey {
  agent: string;
  id: string;
}

/** A masked session, ready to be pushed. */
export interface Copy extends CopyKey {
  /** The repository's, as a membership has them. */
  remotes: readonly string[];
  /** The session's folder from the top of its clone, with `/`. */
  subfolder: string;
  /** The time of its last entry. A copy never replaces a later one, which another machine may have pushed. */
  modified: Date;
  /** Its JSONL, gzipped. */
  content: Uint8Array;
  /** Pushes it even if it was withdrawn. */
  isAskedFor?: boolean;
}

export interface PushedCopy extends CopyKey {
  modified: Date;
  /** As `digestOf` gives it. Null if it was withdrawn. */
  digest: string | null;
}

const OWN = "author = session_user";

export const digestOf = (content: Uint8Array): string => createHash("sha256").update(content).digest("hex");

/** The member's role, and all that it has pushed or withdrawn. */
export function ownCopies(access: Access): Promise<{ role: string; copies: PushedCopy[] }> {
  return asMember(access, "read", async (query, role) => ({
    role,
    copies: await query(
      `SELECT agent, id, modified, encode(digest, 'hex') AS digest FROM baton_team.sessions WHERE ${OWN}`,
    ),
  }));
}

/** Stores all of them or none. Gives those that were taken: not one that was withdrawn or overtaken meanwhile. */
export function pushCopies<One extends Copy>(access: Access, copies: readonly One[]): Promise<One[]> {
  // In one order, so that two machines of one member cannot lock each other out.
  const sorted = copies.toSorted((a, b) => (`${a.agent} ${a.id}` < `${b.agent} ${b.id}` ? -1 : 1));
  return asMember(access, "write", async (query) => {
    const taken: One[] = [];
    for (const copy of sorted) {
      const { agent, id, remotes, subfolder, modified, content, isAskedFor = false } = copy;
      const rows = await query(
        `INSERT INTO baton_team.sessions AS old (agent, id, remotes, subfolder, modified, content)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (author, agent, id) DO UPDATE SET
           remotes = $3, subfolder = $4, modified = $5, content = $6
         WHERE $7 OR (old.content IS NOT NULL AND old.modified <= $5) RETURNING id`,
        [agent, id, remotes, subfolder, modified, content, isAskedFor],
      );
      if (rows.length > 0) taken.push(copy);
    }
    return taken;
  });
}

/**
 * Takes the member's copies back. Each leaves its id, which only its author sees, so that none of that member's machines
 * pushes it again. With `alsoUnpushed`, so does a session that was never there.
 */
export async function removeCopies(access: Access, keys: readonly CopyKey[], alsoUnpushed = false): Promise<void> {
  const plain = keys.filter(({ agent, id }) => PLAIN_WORD.test(agent) && PLAIN_WORD.test(id));
  const values = [plain.map(({ agent }) => agent), plain.map(({ id }) => id)];
  const given = "unnest($1::text[], $2::text[]) given (agent, id)";
  await asMember(access, "write", async (query) => {
    if (alsoUnpushed)
      await query(
        `INSERT INTO baton_team.sessions (agent, id, remotes, subfolder, modified)
         SELECT agent, id, '{}', '', 'epoch' FROM ${given} ON CONFLICT DO NOTHING`,
        values,
      );
    await query(
      `UPDATE baton_team.sessions SET content = NULL, remotes = '{}', subfolder = ''
       WHERE ${OWN} AND content IS NOT NULL AND (agent, id) IN (SELECT * FROM ${given})`,
      values,
    );
  });
}

/** Stores what `change` makes of one of the member's copies. A push of it meanwhile waits. */
export function changeCopy(
  access: Access,
  { agent, id }: CopyKey,
  change: (content: Uint8Array) => Promise<Uint8Array>,
): Promise<void> {
  const own = `${OWN} AND agent = $1 AND id = $2 AND content IS NOT NULL`;
  return asMember(access, "write", async (query) => {
    const [row] = await query<{ content: Uint8Array }>(
      `SELECT content FROM baton_team.sessions WHERE ${own} FOR UPDATE`,
      [agent, id],
    );
    if (row)
      await query(`UPDATE baton_team.sessions SET content = $3 WHERE ${own}`, [agent, id, await change(row.content)]);
  });
}
