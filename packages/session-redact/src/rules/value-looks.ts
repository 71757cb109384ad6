import { oddness } from "./randomness.ts";
import { ODDNESS, SHARE, SHORTEST } from "./thresholds.ts";

// What a value looks like. Callers pass at most a few hundred characters.

/** Words that samples, defaults and type annotations are made of. */
const FILLER = new Set(
  `a access actual admin an any anthropic api apikey array auth aws base basic bearer bool boolean buffer bytes change changeit
  changeme client compat credentials db default demo dev dummy empty enter env example expired fake false foo bar baz for from function github goes
  hash here hidden id in insert int invalid is jwt key keys local masked me missing mock my mysql n name needed new nil
  no none not null number oauth object old omitted openai optional or pass passphrase passwd password paste placeholder postgres
  private production put pwd real redacted refresh removed replace required root sample secret set sha sk some str
  string test testing text the this todo token true uint undefined unknown unset unused user username valid value with
  wrong x xx xxx yes your`.split(/\s+/),
);
const STAND_INS = [
  // A template or a variable to expand.
  /\$\{(?:$|["']|[\w{!#]+(?:$|[}:.[(]))|\$\([a-z<][a-z_-]*(?:$|[ )])|\{\{[ .$]?\w*(?:$|[ .}])|<%[= ]|#\{\w+[}.[]/,
  /^\$(?:env:)?(?:[A-Z_][A-Z\d_]*(?:$|[/:$])|[a-z_]+\d?(?:$|->|:\$)|[A-Z]?[a-z]{2,}(?:[A-Z][a-z]{2,})*$)|^%[A-Z_]+%$/,
  /^%(?:s\W|\(\w+\)|[sdv](?:[_:.-]%[sdv])*(?:_[a-z_]+)?$)/,
  /^%?\{[\w.]*\}|^<[\w .-]*(?:>|$)|^\[[\w .:-]*\]$/,
  // Something cut or masked already.
  /\.\.\.|…|\*\*\*|•••|\[REDACTED|(?:^|[^A-Za-z0-9])(?:x{4,}|X{4,})(?![A-Za-z0-9])|^(.)\1*$/,
  // A time, a version, a variable's name, an address, a path.
  /^\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?$/,
  /^[\^~>=v]{0,2}\d{1,4}\.\d{1,4}\.\d{1,4}(?:-[a-z]+[.\d]*)?$/,
  /^[A-Z]+\d{0,2}(?:_[A-Z]+\d{0,2})+$/,
  /^(?:[a-z][a-z+]{1,12}:\/\/|[au]rn:|[A-Z]:\\)/,
  /^(?:~\/|\.{1,2}\/|\/(?:Users|Library|home|etc|run|tmp|var)\/|\/[a-z\d_./-]+$)/,
];

/** Letters and digits that name a standard, a type or a measure. */
export const TECHNICAL =
  /^(?:sha|md|utf|base|aes|pbkdf|argon|blake|oauth|rfc|iso|ipv|u?int|float|cve|pkcs|tls|ssl|[hre]s|ed|rsa|hmac|http|python|win|x|v|ec|gpt|log|fido|socks|ntlmv|wpa|pop|jdk|java|node|x?chacha|poly|secp|curve)[-_]?\d|^(?:\d:)?\d+\.\d+[.+~-]|^[\d.,-]+[a-z-]*$/i;
const SYNTAX =
  /[()[\]{}<>\\"'`|]|[^=]=[^=]|::|\.[a-z]{1,5}(?::\d+)*$|^[\w$]+(?:\??\.[A-Za-z_$][\w$]+)+$|\/\d+\.\d|^[#@&*!.:-]|^[a-z\d.-]+[/:][a-z\d./_-]*$/;
/** Several words, or one in an alphabet that generators do not use. */
const WRITTEN = /\s|^[a-z]+(?:[_-][a-z]+)+$|^(?=.*[^ -~])[\p{L}\p{M}-]+$/u;

/** The words of an identifier in any casing, in lower case. Digits are words of their own. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}

/** A stand-in for a secret, or the name of the place where one is kept. */
export function isPlaceholder(value: string): boolean {
  if (STAND_INS.some((pattern) => pattern.test(value))) return true;
  if (!/^[\w .,:/-]+$/.test(value)) return !/[\p{L}\p{N}]/u.test(value);
  const words = wordsOf(value);
  if (words.includes("your") && !looksRandom(value.slice(-16))) return true;
  return words.every((word) => FILLER.has(word) || /^(?:8|32|64|256)$/.test(word));
}

/** Generated, not written: long, and not made of words. */
export function looksRandom(value: string): boolean {
  return value.length >= SHORTEST.key && !WRITTEN.test(value) && shareOfWords(value) < SHARE.random;
}

/** Like `looksRandom` for a shorter value, where it takes a jumble of cases to tell. */
export function looksScrambled(value: string): boolean {
  return (
    value.length >= SHORTEST.scrambled &&
    /[a-z]/.test(value) &&
    /[A-Z].*[A-Z]/.test(value) &&
    shareOfWords(value) < SHARE.scrambled
  );
}

function shareOfWords(value: string): number {
  const parts = wordsOf(value);
  const words = parts.filter((part) =>
    /^(?=.*[aeiouy])(?!.*(?:[^aeiouy]{4}|q[^ul]|j[^aeious]))[a-z]{3,14}$/.test(part),
  );
  return words.join("").length / Math.max(parts.join("").length, 1);
}

export function mixesLettersAndDigits(value: string): boolean {
  return /\d/.test(value) && /[A-Za-z]/.test(value);
}

/** Where little else says so, whether a word is a password or key and not a word, a name in code, a file or a version. */
export function looksMadeUp(value: string): boolean {
  if (value.length < SHORTEST.madeUp || /\s/.test(value) || !/[A-Za-z]/.test(value) || isPlaceholder(value))
    return false;
  if (/^[\w+/=!@#$%^&*?~-]+$/.test(value) && value.length >= SHORTEST.scrambled && oddness(value) > ODDNESS.jumbled)
    return true;
  return !SYNTAX.test(value) && !TECHNICAL.test(value) && /\d|[!@#$%^&*+?]./.test(value.replace(/\W+$/, ""));
}
