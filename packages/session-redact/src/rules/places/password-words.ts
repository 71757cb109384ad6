import { charCodes } from "../char-codes.ts";
import type { Hit } from "../hit.ts";
import { isPublicLabel, labelBefore } from "../labels.ts";
import { type PasswordLook, passwordLook } from "../password-looks.ts";
import { leadLength } from "../shapes/runs.ts";
import { isRecognised } from "../shapes/token-form.ts";

const [IN_WORD, DIGIT, LOWER] = [1, 2, 4];
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (!/[\w!@#$%^&*+?./~-]/.test(character)) return 0;
  return IN_WORD | (/\d/.test(character) ? DIGIT : 0) | (/[a-z]/.test(character) ? LOWER : 0);
});
const [SHORTEST, LONGEST] = [8, 80];
/** What is joined to a password and no part of it: a colour code's end, a flag or a user; a host or a full stop. */
const PARTS =
  /^(\d{1,3}m(?=[A-Z])|-[a-zA-Z](?=\w{8})|(?:root|admin|sa|postgres|system|deploy|ubuntu)\/|)(.{8,40}?)(?:@[\w-]+(?:\.[\w-]+)+|[.?]{1,3})?$/;

const ABOUT_LOGGING_IN = /log ?in|auth|user|admin|root|ssh |connect|account/i;
/** `_` stands for the word itself. */
const ABOUT_A_PASSWORD = [
  /assw|passphr|requirepass|credential|secret|unlock|keychain|crypt|cipher|[a-z][_-]pass\b|\bpass ?[=:]/i,
  /(?<![a-z])(?:pwd?|psk|wpa2?|creds|sudo|ssid|wi-?fi)(?![a-z])/i,
  // Commands, files and protocols that take one without saying so.
  /key content|send-keys|superuser|createuser|airportnetwork|\{plain\}|pragma (?:re)?key|^PASS _\r?$|\bLOGIN |"AUTH" |:_\W? \| base64/i,
  // Calls that take one, and a well-known user before it.
  /(?:login|auth|connect|construct|PDO|Sequelize)(?:\(| ')|(?:root|admin)(?:[:/]| and | with )/i,
];
/** What follows a call or a name that is given a value, or pads base64. */
const AFTER_A_NAME = /[([=]|:(?![\d:]|$)| :?= /my;
const IN_URL_OR_BASE64 = /(?<=:\/\/[^\s"'`<>]{0,200}|[\w+/]{40}\W{0,24})/y;
/** A line above that asks for a password, or names one and gives none. */
const ANNOUNCES = /assword\W{0,8}$|pass\W{1,3}$|credentials:$|secrets$|-user-pass>\n.*$/i;
/** A command that shows passwords, and the bare rows that it has printed so far. */
const SHOWS_PASSWORDS =
  /(?:^|\n)\S{0,60}[$#%❯>] [^\n]*(?:assw|secret|cred|auth\.txt|logins|users)[^\n]*\n(?:\S*\n)*\S*$/i;
const NAMES_SOMETHING_ELSE =
  /(?:name|user(?:name)?|state|file|host|database|db|table|type|func|class|def|tag|env)s?\W{1,5}$/i;
const REACH = 200;
/** Of a line that answers a prompt for a password. */
const LONGEST_ANSWER = 40;

/**
 * Words that look like a password: anywhere if they can hardly be anything else, and otherwise near a word about one.
 * No list of programs and files is complete, so this asks more of the value and less of its place.
 */
export function findPasswordWords(text: string, field: string): Hit[] {
  const hits: Hit[] = [];
  for (const [from, to] of wordsWithDigits(text)) {
    const escaped = text[from - 1] === "\\" ? leadLength(text, from) : 0;
    const [, lead = "", value = ""] = PARTS.exec(text.slice(from + escaped, to)) ?? [];
    const look = passwordLook(value);
    const start = from + escaped + lead.length;
    const end = start + value.length;
    const why = look && !(start === 0 && isPublicLabel(field)) && whyPassword(text, start, end, look);
    if (!why) continue;
    // With no sign in it and nothing beside it, it is just as likely a key.
    const kind = look === "sure" && /^[\w-]+$/.test(value) ? "token" : "password";
    hits.push({ kind, start, end, isGuess: true, isDoubtful: why === "look" });
  }
  return hits;
}

function wordsWithDigits(text: string): [number, number][] {
  const words: [number, number][] = [];
  const codes = charCodes(text);
  let [start, seen] = [0, 0];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? (codes[at] as number) : 0;
    const classes = code < 128 ? (CLASSES[code] as number) : 0;
    seen |= classes;
    if (classes !== 0) continue;
    if (seen === (IN_WORD | DIGIT | LOWER) && at - start >= SHORTEST && at - start <= LONGEST) words.push([start, at]);
    start = at + 1;
    seen = 0;
  }
  return words;
}

/** Whether the words beside it say that it is one, or only its look does. */
function whyPassword(text: string, start: number, end: number, look: PasswordLook): "place" | "look" | false {
  AFTER_A_NAME.lastIndex = end;
  IN_URL_OR_BASE64.lastIndex = start;
  if (AFTER_A_NAME.test(text) || IN_URL_OR_BASE64.test(text)) return false;
  const above = text.slice(Math.max(0, start - REACH), start);
  const before = above.slice(above.lastIndexOf("\n") + 1);
  const after = text.slice(end, end + REACH).split("\n", 1)[0] as string;
  const word = text.slice(start, end);
  if (/^[\w-]+$/.test(word) && (isRecognised(word) || isPublicLabel(labelBefore(above)))) return false;
  const byLook = look === "sure" && "look";
  if (NAMES_SOMETHING_ELSE.test(before)) return byLook;
  const line = `${before}_${after}`;
  // In code, such a word is a variable unless it is quoted.
  const isCode =
    !/["']$/.test(before) && /[({].*[)}]|[{(,;]\s*$|:=|\w \| [A-Z]\w+ \|/.test(line) && !/[{}:>]$/.test(before);
  if (look === "possible" && isCode) return false;
  const isAnnounced =
    (line.length < LONGEST_ANSWER && ANNOUNCES.test(above.slice(0, -before.length - 1).trimEnd())) ||
    (/^\S*$/.test(line) && SHOWS_PASSWORDS.test(above));
  if (isAnnounced || ABOUT_A_PASSWORD.some((words) => words.test(line))) return "place";
  return look !== "possible" && ABOUT_LOGGING_IN.test(line) ? "place" : byLook;
}
