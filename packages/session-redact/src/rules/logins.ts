import type { Hit } from "./hit.ts";
import { isPlaceholder, looksRandom, looksScrambled, mixesLettersAndDigits } from "./value-looks.ts";

const QUOTE = String.raw`(?:\\{0,7}["'\x60])?`;
const CREDENTIAL = String.raw`([\w.~+/=|:-]{6}[\w.~+/=|:-]*)`;

// The password runs to the last @ before the host, as it does for a URL parser.
const URL_LOGIN = /:\/\/([^\s:/@"'`<>]{0,200})(?::([^\s/"`<>]{1,400}))?@(?=[\w[$])/dg;
const AUTHORIZATION = new RegExp(
  String.raw`authorization${QUOTE}\]?[ \t]{0,8}[:=,][ \t]{0,8}${QUOTE}(?:([a-z-]{3,12})[ \t]{1,8})?${CREDENTIAL}`,
  "dgi",
);
const BEARER = new RegExp(`Bearer ${CREDENTIAL}`, "dg");
const COOKIES = new RegExp(String.raw`cookie${QUOTE}: ?${QUOTE}([\w.-]{1,80}=[^\r\n"'\x60\\]*)`, "dgi");
const COMMANDS = [
  /\bcurl\b[^\n]{0,200}? (?:-u ?|--user[ =])["']?[^\s:"']{1,80}:([^\s"']{4,200})/dg,
  /\b(?:mysql|mariadb)\w{0,8} (?:[^\n]{0,200}? )?-p["']?([^\s"']{4,200})/dg,
  /\b(?:sshpass|docker login(?: [^\n]{0,200}?)?) -p ?["']?([^\s"']{4,200})/dg,
];

/** Credentials that are known by where they stand: in a URL, an HTTP header or a client's command line. */
export function* findLogins(text: string): Generator<Hit> {
  for (const match of text.includes("://") ? text.matchAll(URL_LOGIN) : []) {
    const [, user = "", password] = match;
    if (password && !isPlaceholder(password) && !/^\d+[?#,]/.test(password)) yield hitOn("url-password", match, 2);
    else if (looksRandom(user) && mixesLettersAndDigits(user) && !isPlaceholder(user)) yield hitOn("token", match, 1);
  }
  if (!/authorization|bearer|cookie|curl|mysql|mariadb|sshpass|docker login/i.test(text)) return;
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
    const values = (match[1] ?? "").split(";").map((pair) => pair.slice(pair.indexOf("=") + 1));
    const secrets = values.filter((value) => isCredential(value, false));
    if (secrets.length > 0) yield { ...hitOn("cookie", match, 1), values: secrets };
  }
  for (const command of COMMANDS) {
    for (const match of text.matchAll(command)) if (!isPlaceholder(match[1] ?? "")) yield hitOn("password", match, 1);
  }
}

function isCredential(text: string, afterScheme: boolean): boolean {
  const value = text.slice(0, 256);
  if (isPlaceholder(value)) return false;
  if (looksRandom(value)) return true;
  if (afterScheme) return /\d/.test(value) || value.length >= 16 || looksScrambled(value);
  return value.length >= 12 && mixesLettersAndDigits(value);
}

function basicPassword(credential: string): string | undefined {
  try {
    return /^[ -9;-~]*:([ -~]+)$/.exec(atob(credential))?.[1];
  } catch {
    return undefined;
  }
}

function hitOn(kind: string, match: RegExpExecArray, group: number): Hit {
  const [start, end] = (match.indices as RegExpIndicesArray)[group] as [number, number];
  return { kind, start, end };
}
