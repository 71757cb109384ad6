import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { openTranscript, SessionCatalog } from "@baton/session-catalog";
import { contentText, type Entry, promptText, subagentOf } from "@baton/session-format";
import Sqlite from "libsql";
import { type LabelledQuery, TUNING_QUERIES, UNSEEN_QUERIES } from "./ranking-queries.ts";

/** Long sessions are cut into pieces of so many turns. The pieces share their words, as a project's sessions do. */
const TURNS_PER_PIECE = 4;
const LONG_FROM_TURNS = 20;

/** The ids of the sessions that an engine gives for some words, best first. */
type Engine = (words: string) => Promise<string[]>;

export interface RankingScore {
  first: number;
  firstFive: number;
  /** The mean of one over the right session's rank. */
  reciprocalRank: number;
}

/** Baton's ranking and plain bm25 by session, on each set of queries. */
export async function compareRankings(
  dir: string,
  corpusDir: string,
): Promise<{ set: string; count: number; baton: RankingScore; bm25: RankingScore }[]> {
  const agentDir = join(dir, "ranking");
  const sessionDir = join(agentDir, "pieces");
  rmSync(agentDir, { recursive: true, force: true });
  mkdirSync(sessionDir, { recursive: true });
  const pieces = await piecesOf(corpusDir);
  for (const [id, entries] of pieces) {
    const linked = entries.map((entry, at) => ({ ...entry, parentId: entries[at - 1]?.id ?? null }));
    const lines = [{ type: "session", version: 3, id, timestamp: "", cwd: "/srv/app" }, ...linked];
    writeFileSync(join(sessionDir, `${id}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
  const catalog = new SessionCatalog({ agentDir, sessionDir, home: agentDir });
  const baton: Engine = async (words) => (await catalog.searchWords(words)).rows.map(({ id }) => id);
  const bm25 = plainBm25(pieces);
  const results = [];
  for (const [set, queries] of Object.entries({ tuning: TUNING_QUERIES, unseen: UNSEEN_QUERIES })) {
    results.push({ set, count: queries.length, baton: await score(baton, queries), bm25: await score(bm25, queries) });
  }
  return results;
}

const pieceId = (file: string, turn: number): string => `${file}-${Math.floor(turn / TURNS_PER_PIECE)}`;

async function piecesOf(corpusDir: string): Promise<Map<string, Entry[]>> {
  const pieces = new Map<string, Entry[]>();
  for (const agent of ["claude-code", "codex", "pi"]) {
    for (const name of readdirSync(join(corpusDir, agent)).sort()) {
      const { session, close } = await openTranscript(join(corpusDir, agent, name));
      const entries = [...session.entries()];
      close();
      const isLong = entries.filter((entry) => promptText(entry) !== undefined).length >= LONG_FROM_TURNS;
      let turn = -1;
      for (const entry of entries) {
        if (promptText(entry) !== undefined) turn++;
        const id = pieceId(basename(name, ".jsonl"), isLong ? Math.max(turn, 0) : 0);
        if (!pieces.get(id)?.push(entry)) pieces.set(id, [entry]);
      }
    }
  }
  return pieces;
}

async function score(engine: Engine, queries: LabelledQuery[]): Promise<RankingScore> {
  const ranks: number[] = [];
  for (const [words, file, ...turns] of queries) {
    const right = (turns.length > 0 ? turns : [0]).map((turn) => pieceId(file, turn));
    ranks.push((await engine(words)).findIndex((id) => right.includes(id)) + 1 || Infinity);
  }
  const mean = (value: (rank: number) => number): number =>
    ranks.reduce((sum, rank) => sum + value(rank), 0) / ranks.length;
  return {
    first: mean((rank) => +(rank === 1)),
    firstFive: mean((rank) => +(rank <= 5)),
    reciprocalRank: mean((rank) => 1 / rank),
  };
}

/** A row for each session, with weights 5, 2 and 0.2. Those with all the words come first, then those with any. */
function plainBm25(pieces: Map<string, Entry[]>): Engine {
  const database = new Sqlite(":memory:");
  database.exec("CREATE VIRTUAL TABLE plain USING fts5(said, arguments, output, id UNINDEXED, tokenize=porter)");
  for (const [id, entries] of pieces) {
    const columns = { said: "", arguments: "", output: "" };
    for (const entry of entries.flatMap((one) => subagentOf(one)?.entries ?? one)) {
      const message = entry.type === "message" ? entry.message : undefined;
      if (message?.role === "toolResult") columns.output += `${contentText(message.content)}\n`;
      if (message?.role === "user" || message?.role === "assistant")
        columns.said += `${contentText(message.content)}\n`;
      for (const block of message?.role === "assistant" ? message.content : []) {
        if (block.type === "toolCall")
          columns.arguments += `${JSON.stringify(Object.values(block.arguments)).replaceAll("\\n", " ")}\n`;
      }
    }
    database.prepare("INSERT INTO plain VALUES (?, ?, ?, ?)").run([...Object.values(columns), id]);
  }
  const statement = database.prepare("SELECT id FROM plain(?) ORDER BY bm25(plain, 5, 2, 0.2)").pluck();
  return async (words) => {
    const quoted = words.split(" ").map((word) => `"${word}"`);
    return [...new Set([" AND ", " OR "].flatMap((joint) => statement.all([quoted.join(joint)]) as string[]))];
  };
}
