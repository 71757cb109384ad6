import { idRange, type Passage, passagesIn } from "../text-index/blocks.ts";
import type { Database } from "../text-index/database.ts";

/** A prompt this short, such as "yes" or "go on", is about an earlier one. */
const MERE_ASSENT = 24;

/** Gives what the user last asked before a position of a session. Each session's prompts are read once. */
export function promptFinder(
  database: Database,
): (session: number, position: number) => { prompt: string; earlierPrompt?: string } {
  const sessions = new Map<number, Passage[]>();
  return (session, position) => {
    const sql = "SELECT id FROM blocks WHERE id BETWEEN ? AND ? ORDER BY id";
    const passages =
      sessions.get(session) ??
      database.rows<[number]>(sql, ...idRange(session, "said")).flatMap(([id]) => passagesIn(database, id));
    sessions.set(session, passages);
    const prompts = new Map<number, string>();
    for (const { position: at, part, text } of passages) {
      if (part === "prompt" && at <= position) prompts.set(at, prompts.has(at) ? `${prompts.get(at)}\n${text}` : text);
    }
    const texts = [...prompts.values()];
    const prompt = texts.pop() ?? "";
    const isAssent = (text: string): boolean => Buffer.byteLength(text.trim()) <= MERE_ASSENT;
    return { prompt, earlierPrompt: isAssent(prompt) ? texts.findLast((text) => !isAssent(text)) : undefined };
  };
}
