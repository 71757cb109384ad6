import { finderOf } from "./cue-search.ts";
import { isExplained } from "./doubts.ts";
import { type Hit, shifted } from "./hit.ts";
import { isSecretValue } from "./places/assigned-value.ts";
import { ASSIGNMENTS } from "./places/assignments.ts";
import { COMMANDS } from "./places/commands.ts";
import { CONFIG_FILES } from "./places/config-files.ts";
import { findInHeaders, HEADERS } from "./places/headers.ts";
import { KEY_WORDS } from "./places/key-words.ts";
import { findPasswordWords } from "./places/password-words.ts";
import { PRINTED } from "./places/printed.ts";
import { SENTENCES } from "./places/sentences.ts";
import { TABLES } from "./places/tables.ts";
import { URLS } from "./places/urls.ts";
import type { Rule } from "./rule.ts";
import { secretName } from "./secret-names.ts";
import { PRIVATE_KEYS } from "./shapes/private-keys.ts";
import { TOKEN_SHAPES } from "./shapes/token-shapes.ts";
import { findUnknownTokens } from "./shapes/unknown-tokens.ts";
import { SAMPLE } from "./thresholds.ts";
import { looksMadeUp } from "./value-looks.ts";

/** When a rule's hit is likely: always, unless something else explains it, or only if its value also looks made up. */
type Trust = "format" | "place" | "place and look";

/** Those that know a kind best come first. A vendor's token is one line in `token-shapes.ts`. */
const RULES: [rules: Rule | Rule[], trust: Trust][] = [
  [PRIVATE_KEYS, "format"],
  [TOKEN_SHAPES, "format"],
  [HEADERS, "place"],
  [ASSIGNMENTS, "place"],
  [URLS, "place"],
  [COMMANDS, "place"],
  [CONFIG_FILES, "place"],
  [TABLES, "place and look"],
  [SENTENCES, "place"],
  [PRINTED, "place"],
  [KEY_WORDS, "place"],
];
const SHORTEST_WITH_CONTEXT = 9;
const HEADER = /^(?:(?:proxy-)?authorization|(?:set-)?cookie)$/i;

const cuedHits = finderOf(
  RULES.flatMap(([rules, trust]) =>
    [rules]
      .flat()
      .map(({ cues, find }): Rule => ({ cues, find: (text, places) => weighed(find(text, places), text, trust) })),
  ),
);

function weighed(hits: Iterable<Hit>, text: string, trust: Trust): Hit[] {
  return Array.from(hits, (hit) => {
    const lacksLook = trust === "place and look" && !looksMadeUp(text.slice(hit.start, hit.end));
    return trust !== "format" && (lacksLook || isExplained(hit, text)) ? { ...hit, isDoubtful: true } : hit;
  });
}

/** Every built-in rule's hits, which may overlap. `field` is the name that the text is the value of, if any. */
export function findSecrets(text: string, field = ""): Hit[] {
  const hits = text.length < SHORTEST_WITH_CONTEXT ? [] : cuedHits(text);
  if (HEADER.test(field)) {
    const label = `${field}: `;
    for (const hit of findInHeaders(label + text)) hits.push(shifted(hit, -label.length));
  }
  const name = secretName(field);
  if (name && isSecretValue(name, text.slice(0, SAMPLE).trim(), "quoted")) {
    hits.push({ kind: name.kind, start: 0, end: text.length, values: [text.trim()] });
  }
  return hits.concat(
    findUnknownTokens(text, field, findSecrets),
    weighed(findPasswordWords(text, field), text, "place"),
  );
}
