import { type Hit, hitOn } from "../hit.ts";
import { lineRule, type Rule } from "../rule.ts";
import { SAMPLE, SHORTEST } from "../thresholds.ts";
import { isPlaceholder, looksRandom, looksScrambled, mixesLettersAndDigits } from "../value-looks.ts";

const QUOTE = String.raw`(?:\\{0,7}["'\x60])?`;
const CREDENTIAL = String.raw`([\w.~+/=|:-]{6}[\w.~+/=|:-]*)`;

const AUTHORIZATION = new RegExp(
  String.raw`authorization${QUOTE}\]?[ \t]{0,8}[:=,][ \t]{0,8}${QUOTE}(?:([a-z-]{3,12})[ \t]{1,8})?${CREDENTIAL}`,
  "dgi",
);
const BEARER = new RegExp(`Bearer ${CREDENTIAL}`, "dg");
const COOKIES = new RegExp(
  String.raw`(?:cookie${QUOTE}: ?|(?:--cookie|-b) )${QUOTE}([\w.-]{1,80}=[^\r\n"'\x60\\]*)`,
  "dgi",
);

const COOKIE_ATTRIBUTE = /^\s*(?:domain|path|expires|max-age|samesite|priority)=/i;

/** Credentials in HTTP headers. */
export const HEADERS: Rule = lineRule(["authorization", "bearer ", "cookie", " -b "], findInHeaders);

export function* findInHeaders(text: string): Generator<Hit> {
  for (const match of text.matchAll(AUTHORIZATION)) {
    const [, scheme = "", credential = ""] = match;
    if (text[match.index + match[0].length] === "(") continue;
    const login = /^basic$/i.test(scheme) ? basicPassword(credential) : undefined;
    if (login) yield { ...hitOn("authorization", match, 2), values: [credential, login] };
    else if (isCredential(credential, /^(?:bearer|token|basic)$/i.test(scheme))) yield hitOn("authorization", match, 2);
  }
  for (const match of text.matchAll(BEARER)) {
    if (isCredential(match[1] ?? "", false)) yield hitOn("authorization", match, 1);
  }
  for (const match of text.matchAll(COOKIES)) {
    const pairs = (match[1] ?? "").split(";").filter((pair) => !COOKIE_ATTRIBUTE.test(pair));
    const secrets = pairs.map((pair) => pair.slice(pair.indexOf("=") + 1)).filter((one) => isCredential(one, false));
    const tokens = secrets.filter((value) => !value.includes("://"));
    if (secrets.length > 0) yield { ...hitOn("cookie", match, 1), values: tokens.length > 0 ? tokens : secrets };
  }
}

function isCredential(text: string, afterScheme: boolean): boolean {
  const value = text.slice(0, SAMPLE);
  if (isPlaceholder(value)) return false;
  if (looksRandom(value)) return true;
  if (afterScheme) return /\d/.test(value) || value.length >= SHORTEST.key || looksScrambled(value);
  return value.length >= SHORTEST.credential && mixesLettersAndDigits(value);
}

function basicPassword(credential: string): string | undefined {
  try {
    return /^[ -9;-~]*:([ -~]+)$/.exec(atob(credential))?.[1];
  } catch {
    return undefined;
  }
}
