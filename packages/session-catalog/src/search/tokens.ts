// What FTS5 is given, of a session and of a query. Its own tokenizer then splits at punctuation, folds case and accents,
// and stems.

/** Scripts that put no space between words: Thai, Lao, kana, Han and Hangul. Each character counts as a word. */
export const UNSPACED = "\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff\\uff66-\\uff9f";
const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`, "g");
const HUMP = /[a-z\d](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})/g;
const WORD_REST = /[A-Za-z\d]*/y;
/** A longer run of letters and digits is encoded data. */
const LONGEST_NAME = 64;
/** A word that no query holds, so that no phrase runs across it. */
const GAP = " \ue000 ";
/** So many words between two others still leave them near each other. */
export const NEAR_WORDS = 5;

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds a terminal's escape sequences
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;

/** A colour code ends in a letter, which would join the word after it. Keeps every offset as it is. */
export const uncoloured = (text: string): string => text.replace(COLOUR, (code) => " ".repeat(code.length));

const spaced = (text: string): string => text.replace(UNSPACED_CHARACTER, " $& ");

/** `parseHTTPHeader` as `parse HTTP Header`. */
export const splitHumps = (text: string): string => text.replace(HUMP, "$& ");

/** The texts, and then the parts of each name in them, so that `GitHub` is found both whole and in parts. */
export function indexedText(texts: string[]): string {
  const gap = GAP.repeat(NEAR_WORDS + 1);
  const text = uncoloured(texts.join(gap)).normalize("NFKC");
  return spaced(text) + gap + Array.from(namesIn(text), splitHumps).join(GAP);
}

/** An FTS5 string, in which nothing is syntax. */
export const quoted = (text: string): string => `"${spaced(text).replace(/["\0\ue000]/g, " ")}"`;

/** Looks for humps and widens each to its word, which is much faster than looking at every word. */
function namesIn(text: string): Set<string> {
  const names = new Set<string>();
  const humps = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/g;
  for (let hump = humps.exec(text); hump; hump = humps.exec(text)) {
    let start = hump.index;
    while (isAlphanumeric(text.charCodeAt(start - 1))) start--;
    WORD_REST.lastIndex = hump.index;
    WORD_REST.test(text);
    humps.lastIndex = WORD_REST.lastIndex;
    if (humps.lastIndex - start <= LONGEST_NAME) names.add(text.slice(start, humps.lastIndex));
  }
  return names;
}

const isAlphanumeric = (unit: number): boolean =>
  ((unit | 0x20) >= 0x61 && (unit | 0x20) <= 0x7a) || (unit >= 0x30 && unit <= 0x39);
