import { type Hit, hitOn } from "../hit.ts";
import { oddness } from "../randomness.ts";
import { FOREIGN_KEY, FOREIGN_PASSWORD } from "../secret-names.ts";
import { isPlaceholder, looksMadeUp, looksRandom } from "../value-looks.ts";

const ENGLISH_PASSWORD = "pass(?:word|phrase|code|wd)s?|pwd?|pass|pin";
const LOGIN = "credentials|creds|login|log in|logged in|sign in";
const KEY = "token|secret|key";
const SUBJECT = new RegExp(
  String.raw`\b(?:(${ENGLISH_PASSWORD})|(${LOGIN})|(${KEY}))(?=[ :*]|'s)|(${FOREIGN_PASSWORD})|(${FOREIGN_KEY})`,
  "gi",
);
/** Words after which a sentence gives the value. */
const LINK =
  /(?:^|\s)(?:is|was|are|be|to|as|now|still|just|use|try|it's|ist|lautet|est|es|é|è|er|är|[=—–→-]|->)$|:$|'s$/i;
/** A Latin word ends where Chinese, Japanese or Korean text goes on without a space. */
const WORD = /[!-~\u00c0-\u024f]+|[^\s!-~\u00c0-\u024f]+/g;
const PLAIN_WORD = /^[("'`*]*[\p{L}\p{M}\d@.'’_-]*[)"'`*]*[,:]?\*{0,2}$|^[^!-~]+$|^[=/]$|^->$/u;
const WRAPPING = /^([("'`*]*)(.*?)[)"'`*.,;:]*$/;
const NOT_A_KEY =
  /\b(?:ids?|hash|commit|sha\d*|digest|fingerprint|public|cache|primary|gpg|pgp|host|idempotency|session|checkpoint|object|uuid|map|page)\b/i;
const VALUE_FIRST = /(\S{6,64}) (?:is|as|for) (?:(?:the|my|your|our|a|its) )?(?:\w{1,16} )?$/d;
const PHRASE =
  /(?:(?:seed|recovery|secret|backup)[ _-]?phrase|mnemonic)\b[^\n:=]{0,20}?(?:[:=]| is)\s{0,8}["'`]?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/dgi;
const REACH = 160;
const MOST_WORDS = 10;

/** Secrets that someone tells in words: "the staging password was changed to …", in any of many languages. */
export function* findInSentences(text: string): Generator<Hit> {
  for (const match of text.matchAll(SUBJECT)) {
    const [subject, english, login, key, , foreignKey] = match;
    const from = match.index + subject.length;
    const rest = text.slice(from, from + REACH).replace(/(?<![:：]\s*)\n[^]*/, "");
    const before = text.slice(Math.max(0, match.index - 90), match.index);
    let found: Span | undefined;
    if (login) found = loginIn(rest);
    else if (key || foreignKey) found = NOT_A_KEY.test(before.slice(-14)) ? undefined : keyIn(rest);
    else found = passwordIn(rest, subject, english !== undefined);
    if (found)
      yield { kind: key || foreignKey ? "secret" : "password", start: from + found.start, end: from + found.end };
    else if (/^password$/i.test(subject)) {
      const first = VALUE_FIRST.exec(before);
      const span = first && unwrapped(first[1] as string, match.index - before.length + first.index);
      if (span && looksMadeUp(span.value)) yield { kind: "password", start: span.start, end: span.end };
    }
  }
  for (const match of text.matchAll(PHRASE)) yield hitOn("seed-phrase", match, 1);
}

interface Span {
  value: string;
  start: number;
  end: number;
}

function passwordIn(rest: string, subject: string, needsLink: boolean): Span | undefined {
  if (/^pin$/i.test(subject))
    return /^(?: code| number)?(?: is|:) \d{4,8}\b(?!\.\d)/.test(rest)
      ? firstWord(rest, (value) => /^\d+$/.test(value))
      : undefined;
  // `pass` is mostly a verb or a test's result.
  if (/^p(?:ass|wd?)$/i.test(subject) && (subject === "PASS" || !/^(?: is|:| =) \S+(?:\s|$)|^ \S*\d\S*\s*$/.test(rest)))
    return undefined;
  const reach = /^p(?:ass|wd?)$/i.test(subject) ? rest.split(" ", rest.startsWith(":") ? 2 : 3).join(" ") : rest;
  return firstWord(reach, (value, lead) => {
    const isLinked = LINK.test(lead.trimEnd());
    if (needsLink && !isLinked && lead.trim() !== "") return false;
    const isPassphrase = isLinked && /^[a-z]{3,}(?:-[a-z]{3,}){3,}$/i.test(value) && !isPlaceholder(value);
    return isPassphrase || looksMadeUp(value) || (!needsLink && /^\d{6,}$/.test(value));
  });
}

function keyIn(rest: string): Span | undefined {
  return firstWord(rest, (value, lead) => {
    const isKey = /^[\w+/=.~-]{16,}$/.test(value) && oddness(value) > 0.33 && looksRandom(value) && looksMadeUp(value);
    return isKey && !NOT_A_KEY.test(lead) && (LINK.test(lead.trimEnd()) || !/[a-z]/i.test(lead));
  });
}

/** "Log in with admin / …" and "credentials: admin:…". */
function loginIn(rest: string): Span | undefined {
  const pair = /^[\p{L} *]{0,40}?:?\*{0,2}\s+["'`]?[\w.@-]{2,60}["'`]?(?: \/ |[/:]| and | with )(\S{6,64})/du.exec(
    rest,
  );
  const span = pair && unwrapped(pair[1] as string, pair.indices?.[1]?.[0] as number);
  return span && looksMadeUp(span.value) && /[A-Z!@#$%^&*]/.test(span.value) ? span : undefined;
}

/** The first word that `isSecret`, unless the sentence ends or turns out to be code before it. */
function firstWord(rest: string, isSecret: (value: string, lead: string) => boolean): Span | undefined {
  let count = 0;
  for (const { 0: word, index } of rest.matchAll(WORD)) {
    const colon = Number(index === 0 && word.startsWith(":"));
    const span = unwrapped(word.slice(colon), index + colon);
    if (span.value.length >= 4 && isSecret(span.value, rest.slice(0, index + colon))) return span;
    if (++count === MOST_WORDS || !PLAIN_WORD.test(word) || /[.。]$/.test(word)) return undefined;
  }
  return undefined;
}

function unwrapped(word: string, at: number): Span {
  const [, opening = "", value = ""] = WRAPPING.exec(word) ?? [];
  return { value, start: at + opening.length, end: at + opening.length + value.length };
}
