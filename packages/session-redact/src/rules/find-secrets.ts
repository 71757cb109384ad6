import { finderOf } from "./cue-search.ts";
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
import { secretName } from "./secret-names.ts";
import { PRIVATE_KEYS } from "./shapes/private-keys.ts";
import { TOKEN_SHAPES } from "./shapes/token-shapes.ts";
import { findUnknownTokens } from "./shapes/unknown-tokens.ts";

/** Those that know a kind best come first. */
const RULES = [
  PRIVATE_KEYS,
  TOKEN_SHAPES,
  HEADERS,
  ASSIGNMENTS,
  URLS,
  COMMANDS,
  CONFIG_FILES,
  TABLES,
  SENTENCES,
  PRINTED,
  KEY_WORDS,
].flat();
const SHORTEST_WITH_CONTEXT = 9;
const HEADER = /^(?:(?:proxy-)?authorization|(?:set-)?cookie)$/i;

const cuedHits = finderOf(RULES);

/** Every built-in rule's hits, which may overlap. `field` is the name that the text is the value of, if any. */
export function findSecrets(text: string, field = ""): Hit[] {
  const hits = text.length < SHORTEST_WITH_CONTEXT ? [] : cuedHits(text);
  if (HEADER.test(field)) {
    const label = `${field}: `;
    for (const hit of findInHeaders(label + text)) hits.push(shifted(hit, -label.length));
  }
  const name = secretName(field);
  if (name && isSecretValue(name, text.slice(0, 256).trim(), "quoted")) {
    hits.push({ kind: name.kind, start: 0, end: text.length, values: [text.trim()] });
  }
  return hits.concat(findUnknownTokens(text, field, findSecrets), findPasswordWords(text, field));
}
