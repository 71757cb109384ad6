import { SessionCatalog } from "@baton/session-catalog";
import { corpusDir, describeWith, scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { readCorpusText } from "../src/workload/corpus-text.ts";
import { RARE_WORD } from "../src/workload/files.ts";
import { writeHistory } from "../src/workload/history.ts";
import { compareRankings } from "./ranking.ts";

describeWith("corpus", "the real-shaped history", () => {
  it("has a real one's share of text, and is read without a problem", async () => {
    const home = scratchDir();
    const sessions = writeHistory(home, await readCorpusText(corpusDir), 4e6, 0.4e6);
    const sum = (value) => sessions.reduce((total, session) => total + value(session), 0);
    expect(sum(({ text }) => text.said + text.arguments + text.output) / sum(({ bytes }) => bytes)).toBeCloseTo(0.2, 1);
    const { rows, problems } = await new SessionCatalog({ home, agentDir: home }).searchWords(RARE_WORD);
    expect([rows.map(({ id }) => id), problems]).toEqual([sessions.filter(({ rare }) => rare).map(({ id }) => id), []]);
  });

  it("is ranked better than by plain bm25", async () => {
    for (const { baton, bm25 } of await compareRankings(scratchDir(), corpusDir)) {
      expect(baton.reciprocalRank).toBeGreaterThan(bm25.reciprocalRank);
    }
  });
});
