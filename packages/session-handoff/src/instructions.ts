import { printable, tellingWords, textTokens } from "@baton/session-format";
import { withoutOwnTags } from "./own-text.ts";

/** Words by which a sentence sets a rule, and does not only ask for the next step. */
const RULE =
  /\b(?:always|never|don['’]?t|do not|must|shouldn['’]?t|should not|no longer|avoid|only|instead|rather|prefer|use|remember|important|from now on|going forward|make sure|stop|keep|each time|every time|whenever|without|actually|switch(?:ed)?|scratch that|changed my mind|you (?:can|may)|allowed)\b/i;
/** A line of code, of a diff or of a terminal. */
const OUTPUT = /^[([{$>#/]|^\d+ [+-]|\s{3}/;
/** A longer prompt is mostly something pasted. Its start, its end and its rules stay. */
const LONGEST = { whole: 700, start: 300, end: 150, sentence: 300, rules: 6 };
/** In something pasted, a rule's word is seldom the user's own. An aside is a question, or a paste with no rule. */
const RANK = { rule: 0, goal: 1, request: 2, pastedRule: 3, aside: 4 };
const MOST_ASIDES = 3;
/** A word that more prompts have is no rule's own subject. Its first letters stand for all its forms. */
const [MOST_MENTIONS, STEM] = [4, 5];
const GAP = "\n[…]\n";
const ELEMENT = /^<baton-said>\n(.*?)\n<\/baton-said>$/gms;

/** What is worth repeating of a prompt, word for word. "" for a nudge or a bare command. */
export function excerptOf(prompt: string): string {
  const text = printable(prompt).trim();
  if (tellingWords(text.replace(/^\/[\w:-]+/, "")).length === 0) return "";
  if (text.length <= LONGEST.whole) return text;
  const start = text.slice(0, LONGEST.start).replace(/\s\S*$/, "");
  const end = text.slice(-LONGEST.end).replace(/^\S*\s/, "");
  const rules = Array.from(text.matchAll(/\S.*?(?:[.!?](?=\s)|$)/gm), ([sentence]) => sentence).filter(
    (one) =>
      one.length <= LONGEST.sentence &&
      RULE.test(one) &&
      !OUTPUT.test(one) &&
      !start.includes(one) &&
      !end.includes(one),
  );
  return [start, ...[...new Set(rules)].slice(0, LONGEST.rules), end].join(GAP).replace(/\p{Surrogate}/gu, "");
}

/**
 * The elements for the `instructions` that `held` lacks, the latest first, and how many more there are. Where not all fit
 * in `tokens`, those that set a rule go before the others, and later ones before earlier.
 */
export function saidElements(
  instructions: string[],
  held: string,
  tokens: number,
  repeatsLaterRules = false,
): { elements: string[]; more: number } {
  const squeezed = (text: string): string => text.replace(/\s+/g, " ");
  const history = squeezed(held);
  const all = [...new Set(instructions.toReversed())];
  const amending = amendments(all);
  const isRule = (text: string): boolean => RULE.test(text) || amending.has(text);
  const isLost = all.map((text) => !text.split(GAP).every((piece) => history.includes(squeezed(piece))));
  const earliest = repeatsLaterRules ? isLost.lastIndexOf(true) : -1;
  const lost = all.filter((text, at) => isLost[at] || (at < earliest && isRule(text)));
  const rankOf = (text: string): number => {
    const isPasted = text.includes(GAP);
    if (isRule(text) && !isPasted) return RANK.rule;
    if (text === instructions[0]) return RANK.goal;
    return isRule(text) ? RANK.pastedRule : isPasted || text.includes("?") ? RANK.aside : RANK.request;
  };
  const oldAsides = new Set(lost.filter((text) => rankOf(text) === RANK.aside).slice(MOST_ASIDES));
  const elementOf = (text: string): string => `<baton-said>\n${withoutOwnTags(text)}\n</baton-said>`;
  let left = tokens;
  const kept = new Set<string>();
  for (const text of lost.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const size = textTokens(`${elementOf(text)}\n`);
    if (size > left || oldAsides.has(text)) continue;
    left -= size;
    kept.add(text);
  }
  return { elements: lost.filter((text) => kept.has(text)).map(elementOf), more: lost.length - kept.size };
}

/** Those that come back to the subject of an earlier rule, and so may have replaced it. `all` has the latest first. */
function amendments(all: string[]): Set<string> {
  const holders = new Map<string, string[]>();
  for (const text of all.filter((one) => !one.includes(GAP))) {
    const subjects = tellingWords(text).flatMap((word) =>
      word.length > 2 && !RULE.test(word) ? word.slice(0, STEM) : [],
    );
    for (const subject of new Set(subjects)) if (!holders.get(subject)?.push(text)) holders.set(subject, [text]);
  }
  const later = (texts: string[]): string[] =>
    texts.slice(
      0,
      Math.max(
        texts.findLastIndex((text) => RULE.test(text)),
        0,
      ),
    );
  return new Set([...holders.values()].flatMap((texts) => (texts.length <= MOST_MENTIONS ? later(texts) : [])));
}

/** Those of an earlier brief, the oldest first. */
export const instructionsIn = (brief: string): string[] =>
  Array.from(brief.matchAll(ELEMENT), ([, text = ""]) => text).reverse();
