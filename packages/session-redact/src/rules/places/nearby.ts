import type { Hit } from "../hit.ts";
import { isPatterned, oddness } from "../randomness.ts";
import { lineRule, type Rule } from "../rule.ts";
import { isPlaceholder } from "../value-looks.ts";

// No list of programs and files is complete. These rules ask more of the value and less of its place.

const LONGEST_LINE = 300;
const CANDIDATE = /(?<=^|[\s"'`,;|:=>(])[A-Za-z\d][\w!@#$%^&*+?.-]{7,39}(?=$|[\s"'`,;|<)\\])/g;
/** A sign that names, addresses, formats and pointers do not have there. */
const SIGN = /[A-Za-z\d](?:[!^&*]|#(?!L?\d+$)|%(?![\dA-F]{2}|[sdvq]\b)|\$(?![A-Z_]{3}|\d$)|@(?![\w-]*\.|v?\d|latest))/;
const WORDS_THEN_NUMBER = /^[A-Za-z]{8,}(?!(?:16|32|64|128|256|384|512|509|1234?)$)\d{2,4}$/;
const PUBLIC_LABEL = /(?:id|name|user|hash|sha|branch|salt|nonce|state)s?\W{1,5}$/i;

/** A word that can hardly be anything but a password, on a line about logging in, or just below one about a password. */
export const NEARBY: Rule[] = [
  lineRule(["passw", "passphrase", "credential", "secret"], (lines) => findPasswords(lines, true)),
  lineRule(["password:\n", "password\n", "-pass>", "credentials:\n"], (lines) => findPasswords(lines, false), 2),
  lineRule(["login", "log in", "auth", "user", "admin", "root", "ssh ", "creds", "unlock"], (lines) =>
    findPasswords(lines, false),
  ),
];

function* findPasswords(lines: string, saysPassword: boolean): Generator<Hit> {
  if (lines.length > LONGEST_LINE) return;
  for (const { 0: word, index } of lines.matchAll(CANDIDATE)) {
    const value = word.replace(/[.?]$|@[\w-]+(?:\.[\w-]+)+$/, "");
    if (!/\d/.test(value) || !/[a-z]/.test(value) || isPlaceholder(value)) continue;
    const before = lines.slice(0, index);
    // In code, such a word is a variable unless it is quoted.
    const isSpelledOut =
      saysPassword && WORDS_THEN_NUMBER.test(value) && (/["']$/.test(before) || !/[(;{]/.test(lines));
    if ((isSpelledOut || isScrambled(value)) && !PUBLIC_LABEL.test(before)) {
      yield { kind: "password", start: index, end: index + value.length };
    }
  }
}

function isScrambled(value: string): boolean {
  if (/\.|^\d+\*|^RFC/.test(value) || isPatterned(value)) return false;
  if (SIGN.test(value)) return /[A-Z]/.test(value) || /\d\W$/.test(value) || oddness(value) > 0.4;
  return /^(?![a-z]+_)\w{10,23}$/.test(value) && /[A-Z].*[A-Z]/.test(value) && oddness(value) > 0.6;
}
