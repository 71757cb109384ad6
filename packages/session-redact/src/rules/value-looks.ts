// What a value looks like. Callers pass at most a few hundred characters.

/** Words that samples, defaults and type annotations are made of. */
const FILLER = new Set(
  `a access actual admin an any anthropic api array auth aws base basic bearer bool boolean buffer bytes change changeit
  changeme client db default demo dev dummy empty enter env example expired fake false foo bar baz for from github goes
  hash here hidden id in insert int invalid is jwt key keys local masked me missing mock my mysql n name needed new nil
  no none not null number oauth object old omitted openai optional or pass passwd password paste placeholder postgres
  private production put pwd real redacted refresh removed replace required root sample secret set sha sk some str
  string test testing text the this todo token true uint undefined unknown unset unused user username valid value with
  wrong x xx xxx yes your`.split(/\s+/),
);
const TEMPLATE = /\$[{(]|\{\{|<%|#\{|^\$(?:env:)?[A-Za-z_]\w*$|^\$[A-Z_]{3}|^%[\w(]+[%)]|^\{[\w.]*\}|^<.*>$|^\[.*\]$/;
const ELIDED = /\.\.\.|…|\*\*\*|•••|\[REDACTED|(?:^|[^A-Za-z0-9])(?:x{4,}|X{4,})(?![A-Za-z0-9])|^(.)\1*$/;
const VERSION = /^[\^~>=v]{0,2}\d{1,4}\.\d{1,4}\.\d{1,4}(?:-[a-z]+[.\d]*)?$/;
const VARIABLE_NAME = /^[A-Z]+\d{0,2}(?:_[A-Z]+\d{0,2})+$/;
const LOCATION =
  /^(?:[a-z][a-z+]{1,12}:\/\/|arn:|~?\.{0,2}\/[a-z.][a-z0-9_.-]*(?:\/|$)|\/(?:Users|Library)\/|[A-Z]:\\)/;

/** The words of an identifier in any casing, in lower case. Digits are words of their own. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}

/** A stand-in for a secret, or the name of the place where one is kept. */
export function isPlaceholder(value: string): boolean {
  if ([TEMPLATE, ELIDED, VERSION, VARIABLE_NAME, LOCATION].some((pattern) => pattern.test(value))) return true;
  if (!/^[\w .,:/-]+$/.test(value)) return !/[\p{L}\p{N}]/u.test(value);
  const words = wordsOf(value);
  if (words.includes("your") && !looksRandom(value.slice(-16))) return true;
  return words.every((word) => FILLER.has(word) || /^(?:8|32|64|256)$/.test(word));
}

/** Generated, not written: long, and not made of words. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || /\s/.test(value)) return false;
  const words = wordsOf(value);
  const inWords = words.reduce((sum, word) => sum + (/^(?=.*[aeiouy])[a-z]{3,14}$/.test(word) ? word.length : 0), 0);
  return inWords < 0.6 * words.join("").length;
}

export function mixesLettersAndDigits(value: string): boolean {
  return /\d/.test(value) && /[A-Za-z]/.test(value);
}
