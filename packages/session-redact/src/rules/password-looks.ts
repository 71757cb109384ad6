import { isPatterned, oddness } from "./randomness.ts";
import { CASE_CHANGES, ODDNESS, SHORTEST } from "./thresholds.ts";
import { isPlaceholder, TECHNICAL } from "./value-looks.ts";

/** How much has to stand beside a word for it to be a password: nothing, a word about logging in, or one about a password. */
export type PasswordLook = "sure" | "likely" | "possible";

/** A sign that names, addresses, formats and pointers do not have there. */
const SIGN = /[A-Za-z\d](?:[!^&*]|#(?!L?\d+$)|%(?![\dA-F]{2}|[sdvq]\b)|\$(?![A-Z_]{3}|\d$)|@(?![\w-]*\.|v?\d|latest))/;
/** Operators, a mangled or minified name, a Java object, a cell of a sheet, a URL's escapes. */
const SIGNS_OF_CODE = /[&*+?-]{2}|[+?]|\$.*\$|\*.*\*|@[\da-f]{6,}$|![A-Z]{1,2}\d+$|%.*%|&\w+=|[a-z]{3}\$[A-Za-z]{3}/;
/** `Summer2031!` and `Welcome@123`. */
const WORDS_NUMBER_SIGN = /^(?=.*[A-Z])(?:[A-Za-z][a-z]{2,}[-_]?)+(?:\d{2,}[!@#$][!@#$*]{0,2}|[!@]\d{3,}!?)$/;
const WORDS_THEN_NUMBER = /^(?=(?:[_-]?[A-Za-z]){6})[A-Za-z]+(?:[_-][A-Za-z]+)*[_@#-]?(\d{2,6})$/;
/** Sizes, standards, counters, statuses, and what tests count with. */
const USUAL_NUMBER =
  /^(?:16|32|64|86|128|192|256|384|512|509|1024|2048|4096|0\d+|1234?5?6?|456|789|999|[245]0\d|25519)$/;
/** A digit in place of a letter, as twice in `S3cr3tive`. */
const RESPELLED = /(?<=[A-Za-z])(?:[013457@$]{1,2}(?=[a-z])|(?<=[a-z]{2})[0134](?=[-_!&@]))/g;

export function passwordLook(word: string): PasswordLook | undefined {
  if (
    !/\d/.test(word) ||
    !/[a-z]/.test(word) ||
    /[./]|^[^A-Za-z\d]|_.*_|[a-z]{4}\d?@$|^\d+\*|^(?:RFC|PKCS)|^[\da-f-]+$/.test(word)
  )
    return undefined;
  const look = lookOf(word);
  return look && !isPatterned(word) && !isPlaceholder(word) ? look : undefined;
}

function lookOf(word: string): PasswordLook | undefined {
  if (WORDS_NUMBER_SIGN.test(word)) return "sure";
  const odd = oddness(word);
  const hasCapital = /[A-Z]/.test(word);
  const respelled = word.match(RESPELLED)?.length ?? 0;
  if (SIGN.test(word)) {
    const isJumbled =
      (odd > ODDNESS.jumbled && word.length >= SHORTEST.scrambled && caseChanges(word) >= CASE_CHANGES.likely) ||
      (respelled >= 2 && odd > ODDNESS.respelled);
    if (hasCapital && isJumbled && !SIGNS_OF_CODE.test(word)) return "sure";
    return hasCapital || /\d\W$/.test(word) || odd > ODDNESS.withSign ? "likely" : "possible";
  }
  if (
    /^(?![a-z]+_)[A-Za-z\d]{2,}(?:[_%#$-][A-Za-z\d]{2,})?$/.test(word) &&
    word.length >= SHORTEST.scrambled &&
    word.length < SHORTEST.token
  ) {
    // Sizes make a name odd, as in `Cvt32Fto64`.
    const changes = /^(?:[A-Za-z]+(?:16|32|64|128|256))+[A-Za-z]*$/.test(word) ? 0 : caseChanges(word);
    if (
      odd > ODDNESS.random &&
      changes >= CASE_CHANGES.sure &&
      word.length >= SHORTEST.credential &&
      !/^(?:[A-Z][a-z]{2,}){2}|^eyJ/.test(word)
    )
      return "sure";
    if (odd > ODDNESS.code && changes >= CASE_CHANGES.likely) return "likely";
    if (odd > ODDNESS.jumbled && changes >= CASE_CHANGES.possible) return "possible";
    if (odd > ODDNESS.jumbled && /^[a-z\d]+$/.test(word) && /[g-z].*[g-z]/.test(word) && !TECHNICAL.test(word))
      return "possible";
  }
  const number = WORDS_THEN_NUMBER.exec(word)?.[1];
  const isNumbered =
    number !== undefined && !TECHNICAL.test(word) && !USUAL_NUMBER.test(number) && (hasCapital || !/[_-]/.test(word));
  const isRespelled =
    respelled >= 2 && /^[A-Za-z\d@-]+(?:_[A-Za-z\d]+)?$/.test(word) && !/[A-Za-z]2[a-z]|\d{3}\D/.test(word);
  if (isRespelled && word.length < SHORTEST.token) return respelled >= 3 ? "likely" : "possible";
  return isNumbered ? "possible" : undefined;
}

/** Random text changes case about every other letter. */
function caseChanges(word: string): number {
  return (word.replace(/[^A-Za-z]/g, "").match(/[a-z]+|[A-Z]+/g)?.length ?? 1) - 1;
}
