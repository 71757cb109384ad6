import type { Hit } from "@baton/session-catalog";
import type { SiteSession } from "../shapes.ts";

const BEFORE = 50;
const SNIPPET = 200;
const WEIGHTS: Record<string, number> = { title: 8, user: 4, assistant: 2 };

/** The sessions that hold every word, or quoted phrase, in any letter case. Words that stand together count most. */
export function searchSite(sessions: SiteSession[], query: string): SiteSession[] {
  const sources = Array.from(query.matchAll(/"([^"]+)"?|([^\s"]+)/g), ([, phrase, word]) =>
    (phrase ?? word ?? "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  const patterns = sources.map((source) => new RegExp(source, "i"));
  const anyWord = new RegExp(sources.join("|"), "gi");
  const ranked = sessions.flatMap((session) => {
    const found = new Set<RegExp>();
    const places = [["", "title", session.title] as const, ...session.passages].flatMap(([entryId, role, text]) => {
      const held = patterns.filter((pattern) => pattern.test(text));
      for (const pattern of held) found.add(pattern);
      return held.length > 0 ? { entryId, role, text, score: held.length ** 2 * (WEIGHTS[role] ?? 1) } : [];
    });
    if (found.size === 0 || found.size < patterns.length) return [];
    const best = places.sort((a, b) => b.score - a.score).slice(0, 3);
    const hits = best.map(
      ({ entryId, role, text }): Hit => ({ entryId, role, ...snippetOf(text, anyWord, role === "title") }),
    );
    return { session: { ...session, hits }, score: best.reduce((sum, { score }) => sum + score, 0) };
  });
  return ranked.sort((a, b) => b.score - a.score).map(({ session }) => session);
}

function snippetOf(text: string, words: RegExp, whole: boolean): Pick<Hit, "snippet" | "marks"> {
  const start = whole ? 0 : Math.max(0, text.search(words) - BEFORE);
  const snippet = `${start > 0 ? "…" : ""}${text.slice(start, start + SNIPPET)}`;
  return {
    snippet,
    marks: Array.from(snippet.matchAll(words), (match) => [match.index, match.index + match[0].length]),
  };
}
