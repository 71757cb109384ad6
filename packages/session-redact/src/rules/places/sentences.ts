import { hitOn } from "../hit.ts";
import { oddness } from "../randomness.ts";
import { lineRule, type Rule } from "../rule.ts";
import { ODDNESS, SHORTEST } from "../thresholds.ts";
import { isPlaceholder, looksMadeUp, looksRandom } from "../value-looks.ts";

const list = (words: string): string[] => words.split(/,\s+/);
const PASSWORD = list("password, passphrase, passcode, passwd");
/** These are mostly a verb, a test's result or a folder, so the value has to follow at once. */
const SHORT_FOR_PASSWORD = list("pass, pwd, pw");
const OTHER_PASSWORD =
  list(`passwort, kennwort, mot de passe, mdp, contraseña, contrasena, clave, senha, palavra-passe, parola,
  wachtwoord, hasło, haslo, heslo, lösenord, passord, adgangskode, kodeord, salasana, jelszó, şifre, lozinka, mật khẩu, kata sandi,
  парол, κωδικ, סיסמ, كلمة المرور, كلمة السر, رمز عبور, पासवर्ड, รหัสผ่าน, 密码, 密碼, 口令, パスワード, 暗証番号, 비밀번호, 암호, 패스워드`);
const KEY =
  list(`token, secret, key, schlüssel, clé, clave, jeton, chave, chiave, sleutel, klucz, ключ, токен, 密钥, 金鑰, 秘钥, 令牌,
  トークン, キー, 토큰`);
const LOGIN = list("credentials, creds, login, log in, logged in, sign in, account");
/** Words after which a sentence gives the value. */
const LINK =
  /(?:^|\s)(?:is|was|are|be|to|as|now|still|just|use|try|it's|ist|lautet|est|es|é|è|er|är|[=—–→-]|->)$|:$|'s$/i;
/** A Latin word ends where Chinese, Japanese or Korean text goes on without a space. */
const WORD = /[!-~\u00c0-\u024f]+|[^\s!-~\u00c0-\u024f]+/g;
const PLAIN_WORD = /^[("'`*]*[\p{L}\p{M}\d@.'’_-]*[)"'`*]*[,:]?\*{0,2}$|^[^!-~]+$|^[=/]$|^->$/u;
const WRAPPING = /^([("'`*]*)(.*?)[)"'`*.,;:]*$/;
const NOT_A_KEY =
  /\b(?:ids?|hash|commit|sha\d*|digest|fingerprint|public|cache|primary|gpg|pgp|host|idempotency|session|checkpoint|object|uuid|map|page)\b/i;
const VALUE_FIRST = /(?<!\S)(\S{6,64}) (?:is|as) (?:the|my|your|our|its) (?:\w{1,16} )?pass[a-z]+$/;
/** A name and its password. A URL's scheme and host are not such a pair. */
const LOGIN_PAIR =
  /^[\p{L} *]{0,40}?:?\*{0,2}\s+["'`]?[\w.@-]{2,60}["'`]?(?: \/ |[/:]| and | with )(?!\/\/|[a-z]+:\/\/)(\S{6,64})/du;
/** After a colon, a sentence goes on in the next line, unless that is an assignment in a block of code. */
const SENTENCE = /^[^\n]*(?:(?<=[:：]\s?)\n(?!\s*\w+ :?= )\s*[^\n]*)?/;
const PHRASE =
  /(?:(?:seed|recovery|secret|backup)[ _-]?phrase|mnemonic)\b[^\n:=]{0,20}?(?:[:=]| is)\s{0,8}["'`]?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/dgi;
/** That is an assignment, whose rule knows code better. */
const ASSIGNED = /^ ?[:=] *\S/;
const MORE_THAN_WORDS = /[\d!@#$%^&*+?-]|[A-Z][a-z]?[A-Z]/;
const REACH = 160;
const MOST_WORDS = 10;
const MOST_KEY_PARTS = 6;

interface Span {
  value: string;
  start: number;
  end: number;
}

/** Secrets that someone tells in words: "the staging password was changed to …", in any of many languages. */
export const SENTENCES: Rule[] = [
  sentenceRule("password", PASSWORD, "s?(?![\\w(=])", (rest, before) =>
    ASSIGNED.test(rest) ? undefined : (passwordIn(rest, true) ?? passwordBefore(before)),
  ),
  sentenceRule("password", OTHER_PASSWORD, String.raw`[\p{sc=Latin}\p{sc=Cyrl}\p{sc=Grek}]{0,3}(?!\w)`, (rest) =>
    passwordIn(rest, false),
  ),
  sentenceRule("password", SHORT_FOR_PASSWORD, "(?= is |: )", (rest, before) =>
    /(?:^|\s)PASS$/.test(before) ? undefined : passwordIn(rest.replace(/(?<=(?:is|:) \S+)\s.*/s, ""), true),
  ),
  sentenceRule("password", ["pin"], String.raw`(?: code| number)?(?: is|:)(?= \d{4,8}\b(?!\.\d))`, (rest) =>
    firstWord(rest, () => true),
  ),
  sentenceRule("password", LOGIN, "(?=[ :*])", loginIn),
  sentenceRule("secret", KEY, String.raw`(?![\w.(,=])`, (rest, before) =>
    NOT_A_KEY.test(before.slice(-20)) ? undefined : keyIn(rest),
  ),
  lineRule(
    ["phrase", "mnemonic"],
    (lines) => Array.from(lines.matchAll(PHRASE), (match) => hitOn("seed-phrase", match, 1)),
    2,
  ),
];

/** `read` gets the sentence after a subject, and that up to its end. It answers with a place relative to the former. */
function sentenceRule(
  kind: string,
  subjects: string[],
  ending: string,
  read: (rest: string, before: string) => Span | undefined,
): Rule {
  // German and its neighbours join words, as in `Datenbankpasswort`.
  const start = "(?:(?<![A-Za-z0-9])|(?=passwort|kennwort|wachtwoord|lösenord|schlüssel|[^ -~]))";
  const subject = new RegExp(`${start}(?:${subjects.join("|")})${ending}`, "iuy");
  return {
    cues: subjects,
    *find(text, places) {
      for (const place of places) {
        subject.lastIndex = place;
        if (!subject.test(text)) continue;
        const from = subject.lastIndex;
        const rest = SENTENCE.exec(text.slice(from, from + REACH))?.[0] ?? "";
        const before = text.slice(Math.max(0, from - REACH), from);
        const found = MORE_THAN_WORDS.test(before + rest) && read(rest, before);
        if (found) yield { kind, start: from + found.start, end: from + found.end };
      }
    },
  };
}

function passwordIn(rest: string, needsLink: boolean): Span | undefined {
  return firstWord(rest, (value, lead) => {
    const isLinked = LINK.test(lead.trimEnd());
    if (needsLink && !isLinked && lead.trim() !== "") return false;
    const isPassphrase = isLinked && /^[a-z]{3,}(?:-[a-z]{3,}){3,}$/i.test(value) && !isPlaceholder(value);
    return isPassphrase || looksMadeUp(value) || (!needsLink && /^\d{6,}$/.test(value));
  });
}

/** "Use … as the password." */
function passwordBefore(before: string): Span | undefined {
  const match = VALUE_FIRST.exec(before);
  const span = match && unwrapped(match[1] as string, match.index - before.length);
  return span && looksMadeUp(span.value) ? span : undefined;
}

function keyIn(rest: string): Span | undefined {
  if (!/[\w+/=.~-]{16}/.test(rest)) return undefined;
  return firstWord(rest, (value, lead) => {
    const isKey =
      value.split("-").length <= MOST_KEY_PARTS &&
      /^[\w+/=.~-]{16,}$/.test(value) &&
      !/-[a-z]{6,}$|^[A-Z][a-z]+-[a-z]+-/.test(value) &&
      oddness(value) > ODDNESS.placed &&
      looksRandom(value) &&
      looksMadeUp(value);
    return isKey && !NOT_A_KEY.test(lead) && (LINK.test(lead.trimEnd()) || !/[a-z]/i.test(lead));
  });
}

/** "Log in with admin / …" and "credentials: admin:…". */
function loginIn(rest: string): Span | undefined {
  const pair = LOGIN_PAIR.exec(rest);
  const span = pair && unwrapped(pair[1] as string, pair.indices?.[1]?.[0] as number);
  return span &&
    looksMadeUp(span.value) &&
    (span.value.length >= SHORTEST.scrambled || /[A-Z!@#$%^&*]/.test(span.value))
    ? span
    : undefined;
}

/** The first word that `isSecret`, unless the sentence ends or turns out to be code before it. */
function firstWord(rest: string, isSecret: (value: string, lead: string) => boolean): Span | undefined {
  let count = 0;
  for (const { 0: word, index } of rest.matchAll(WORD)) {
    const colon = Number(index === 0 && word.startsWith(":"));
    const span = unwrapped(word.slice(colon), index + colon);
    if (span.value.length >= SHORTEST.given && isSecret(span.value, rest.slice(0, index + colon))) return span;
    if (++count === MOST_WORDS || !PLAIN_WORD.test(word) || /[.。]$/.test(word)) return undefined;
  }
  return undefined;
}

function unwrapped(word: string, at: number): Span {
  const [, opening = "", value = ""] = WRAPPING.exec(word) ?? [];
  return { value, start: at + opening.length, end: at + opening.length + value.length };
}
