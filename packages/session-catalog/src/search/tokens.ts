// What counts as a word, of a session and of a query. FTS5 gets them one by one, and only lowers and stems them.

/** Scripts that put no space between words: Thai, Lao, kana, Han and Hangul. Each character counts as a word. */
const UNSPACED = "\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff\\uff66-\\uff9f";
export const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
export const WORD = `(?=[\\p{L}\\p{N}])[${UNSPACED}]|(?:${LETTER})+`;
const WORDS = new RegExp(WORD, "gu");
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const HUMP = /[a-z\d](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})|\bv(?=\d)/g;
const ACCENTED = /[\u00c0-\u024f\u1e00-\u1eff]/g;
const ASCII = /^[\t-\r -~]*$/;
/** A longer run of letters and digits is encoded data. */
const LONGEST_NAME = 64;

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds a terminal's escape sequences
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;

/** A colour code ends in a letter, which would join the word after it. Keeps every offset as it is. */
export const uncoloured = (text: string): string => text.replace(COLOUR, (code) => " ".repeat(code.length));

/** Keeps every offset as it is. */
export const unaccented = (text: string): string =>
  text.replace(ACCENTED, (letter) => letter.normalize("NFD").charAt(0));

/** Without loose accents and the vowels that Hebrew and Arabic mostly leave out, and with "ss" for "ß". */
export const withoutMarks = (text: string): string =>
  text.replace(/[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]/g, "").replaceAll("ß", "ss");

export const isUnspaced = (word: string): boolean => IS_UNSPACED.test(word);

/** `parseHTTPHeader` as `parse HTTP Header`, and `v2` as `v 2`. */
export const splitHumps = (text: string): string => text.replace(HUMP, "$& ");

/** In lower case and without accents. */
export function wordsOf(text: string): string[] {
  if (ASCII.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const plain = withoutMarks(unaccented(text.normalize("NFKC")));
  return (plain.match(WORDS) ?? []).map((word) => word.toLowerCase());
}

/** Each two characters in a row of a script without spaces. One alone says little. */
export const pairsOf = (words: string[]): string[] =>
  words.flatMap((word, at) => (isUnspaced(word) && isUnspaced(words[at + 1] ?? "") ? word + words[at + 1] : []));

/** The words of `runs`, with the parts of each name, so that `GitHub` is found both whole and in parts. */
export function indexedWords(runs: string[]): string {
  const [plain, names, others]: [string[], string[], string[]] = [[], [], []];
  for (const run of runs) {
    let [mayHaveParts, isPlain] = [run.charCodeAt(0) === 0x76 && run.charCodeAt(1) <= 0x39, run.charCodeAt(0) < 0x80];
    for (let at = 1; at < run.length; at++) {
      const unit = run.charCodeAt(at);
      mayHaveParts ||= unit >= 0x41 && unit <= 0x5a;
      isPlain &&= unit < 0x80;
    }
    if (isPlain) plain.push(run);
    else others.push(run);
    if (mayHaveParts && !isPlain) others.push(splitHumps(run));
    else if (mayHaveParts && run.length <= LONGEST_NAME) names.push(run);
  }
  const words = others.map(wordsOf).flatMap((some) => [...some, ...pairsOf(some)]);
  return `${plain.join(" ")} ${splitHumps(names.join(" "))} ${words.join(" ")}`;
}
