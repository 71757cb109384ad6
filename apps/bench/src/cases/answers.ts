import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type CatalogRow, openTranscript, SessionCatalog } from "@baton/session-catalog";
import { contentText, promptText } from "@baton/session-format";
import Sqlite from "libsql";
import { type Line, line } from "../report.ts";
import type { RecordedHistory } from "../workload/recorded-history.ts";

/** A table with a heading, and in each row a kind, a question, and the ids of the sessions that answer it. */
export interface QuestionSet {
  about: string;
  path: string;
  /** The least shares that must be first, and in the first five. */
  target?: [first: number, firstFive: number];
}

const COMMON =
  /^(?:a|an|and|are|as|at|be|by|did|do|does|for|from|in|is|it|not|of|on|or|our|that|the|to|was|we|why|with)$/;

/** How often a search puts the right session first, and in the first five, beside plain bm25 by turn. */
export async function* answerLines(
  dir: string,
  { name, home }: RecordedHistory,
  sets: QuestionSet[],
): AsyncGenerator<Line> {
  const snapshot = await new SessionCatalog({ home, agentDir: join(dir, encodeURIComponent(name)) }).sync({
    text: true,
  });
  const files = snapshot.inventory().rows;
  const { rows } = await snapshot.list();
  const bm25 = await turnsByBm25(rows);
  // A label names a file. A subagent's counts for its parent, as it does in a search.
  const rowsOf = (id: string): (string | undefined)[] =>
    files.flatMap(({ locator, row }) =>
      locator.includes(id) ? [row?.id, row?.isSubagent ? row.parentSession : id] : [],
    );

  for (const { about, path, target } of sets) {
    const questions = readFileSync(path, "utf8").trim().split("\n").slice(1);
    const ranks: Record<"baton" | "bm25", number[]> = { baton: [], bm25: [] };
    for (const [, question = "", ids = ""] of questions.map((row) => row.split("\t"))) {
      const right = ids.split(" ").flatMap(rowsOf);
      const rankIn = (found: string[]): number => found.findIndex((id) => right.includes(id)) + 1 || Infinity;
      ranks.baton.push(rankIn((await snapshot.search(question, { limit: 5 })).rows.map(({ id }) => id)));
      ranks.bm25.push(rankIn(bm25(question)));
    }
    const countsOf = (all: number[]): number[] => [1, 5].map((most) => all.filter((rank) => rank <= most).length);
    const least = target?.map((share) => Math.round(share * questions.length));
    yield line(
      `${questions.length} ${about}, on ${name}`,
      countsOf(ranks.baton).join(" first, ").concat(" in five"),
      `bm25 by turn ${countsOf(ranks.bm25).join(" and ")}`,
      least?.join(" and "),
      countsOf(ranks.baton).every((count, at) => count >= (least?.[at] ?? 0)),
    );
  }
}

/** A row for each turn of the conversation, and any of the question's words. */
async function turnsByBm25(rows: CatalogRow[]): Promise<(question: string) => string[]> {
  const database = new Sqlite(":memory:");
  database.exec("CREATE VIRTUAL TABLE turns USING fts5(text, id UNINDEXED, tokenize=porter)");
  const insert = database.prepare("INSERT INTO turns VALUES (?, ?)");
  for (const { id, path } of rows) {
    const { session, close } = await openTranscript(path);
    const turns = [""];
    for (const entry of session.entries()) {
      const prompt = promptText(entry);
      if (prompt !== undefined) turns.push(prompt);
      else if (entry.type === "message" && entry.message.role === "assistant")
        turns.push(`${turns.pop()}\n${contentText(entry.message.content)}`);
    }
    close();
    for (const turn of turns) insert.run([turn, id]);
  }
  const select = database.prepare("SELECT id FROM turns(?) ORDER BY rank").pluck();
  return (question) => {
    const words = (question.toLowerCase().match(/[a-z\d]+/g) ?? []).filter((word) => !COMMON.test(word));
    return [...new Set(select.all([words.map((word) => `"${word}"`).join(" OR ")]) as string[])];
  };
}
