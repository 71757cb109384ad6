import type { Hit } from "../hit.ts";
import type { Rule } from "../rule.ts";
import { NAME_HINTS, secretName } from "../secret-names.ts";
import { looksMadeUp } from "../value-looks.ts";
import { isSecretValue, type Spelling } from "./assigned-value.ts";

// Each step looks a bounded way from a hint, and only an accepted value is read to its end, so time stays linear.
const WINDOW = 256;
const [LONGEST_NAME, BEFORE_NAME] = [60, 16];
const QUOTE = String.raw`\\{0,7}["'\x60]`;
const SEPARATORS = [
  // Kubernetes and HAR files: `name: API_KEY`, then `value: …`.
  String.raw`,?\s[\s\d→|+-]{0,40}"?[Vv]alue"?: ?|,\\?"[Vv]alue\\?":`,
  // Property lists, .NET settings and Terraform variables.
  String.raw`</key>\s{0,40}<string>| value=| \{[^{}]{0,160}?default {1,12}= `,
  // The second argument of a call such as `define("DB_PASSWORD", …)`.
  `, ?(?=${QUOTE})`,
  // A declared type, a YAML block, a shell default.
  String.raw` ?: ?[\w&]{3,10} = |: [|>]-?\r?\n[ \t]{1,40}|:-`,
  String.raw`\*{0,2}[ \t]{0,40}(?:[:?]=|=>|={1,3}|:(?!:))(?:\*\* )?[ \t]{0,40}`,
  // A fallback in code, an XML element, prose, a flag or a netrc line.
  String.raw`(?<!["\x27]) (?:\|\||\?\?) (?=["'])|>| is:? |[ \t]{1,40}`,
];
const NAME_END = /[\w-]{0,50}/y;
const SEPARATOR = new RegExp(`(?:${QUOTE}\\]?)?(${SEPARATORS.join("|")})(${QUOTE})?`, "y");
const BARE_END =
  /\s|\\+[nrt"']|["'`](?![A-Za-z0-9])|&[a-z_]{1,40}=|[;&,](?:[A-Z]?[a-z]{3}|[A-Z_]{3})[\w-]{0,40}=|<\/|\]\(\w+:/g;
/** Code would close its bracket or break the line after it; a generated password just has one somewhere. */
const UNCLOSED_BRACKET = /^[\w!@#%^&*+-]{1,40}[([<][\w!@#%^&*+-]{1,40}(?:$|[\r\n])/;
const AFTER_A_STRING = /^[,;)]{0,3}(?:\s|$)|^[,)][\w.]{0,40}\)/;
const JOINS_A_VARIABLE = /^ ?\+ ?[a-z][A-Za-z_.]{0,60} ?[)+,;(]/;
const FIRST_ARGUMENT = new RegExp(String.raw`\w\( ?${QUOTE}$`);
/** Dockerfiles, csh, Windows and fish put a space between a variable and its value. */
const SETS_VARIABLE = /(?:ENV|setenv|setx|set -[a-zA-Z]{1,3}) $/;
const LINE_END = /[ \t]{0,40}(?:$|[\r\n]|\\[nr]|[ \t]#)/y;

/** Values given to names such as `password`, in env, shell, JSON, YAML, INI, XML and source code. */
export const ASSIGNMENTS: Rule = { cues: NAME_HINTS, find: findAssignments };

function* findAssignments(text: string, hints: readonly number[]): Generator<Hit> {
  let done = 0;
  for (const hint of hints) {
    if (hint < done) continue;
    NAME_END.lastIndex = hint;
    NAME_END.test(text);
    const nameEnd = NAME_END.lastIndex;
    done = nameEnd;
    SEPARATOR.lastIndex = nameEnd;
    const [whole, separator = "", quote] = SEPARATOR.exec(text) ?? [];
    if (whole === undefined) continue;
    const nameStart = startOfName(text, hint);
    const name = text.slice(nameStart, nameEnd);
    const before = text.slice(Math.max(0, nameStart - BEFORE_NAME), nameStart);
    const secret = secretName(before.endsWith(";") && /^pwd=$/i.test(name + separator) ? "password" : name);
    const isArgument = /^, ?$/.test(separator);
    if (!secret || (isArgument && !FIRST_ARGUMENT.test(before))) continue;
    const start = nameEnd + whole.length;
    const window = text.slice(start, start + WINDOW);
    // In `"Enter password: " + name` the quote closes a string; it does not open one.
    if (quote && closesString(text, start - quote.length, quote, window)) continue;

    const value = window.slice(0, valueEnd(window, 0, quote));
    // `pass` is also a verb, and an ARN has `:secret:` before a secret's name.
    if ((/^pass$/i.test(name) && separator.trim() === "") || (name + separator === "secret:" && /\d:$/.test(before)))
      continue;
    if (separator === ">" && !window.startsWith("</", value.length)) continue;
    let spelling = spellingOf(name, separator, quote, window.slice(value.length));
    if (UNCLOSED_BRACKET.test(window)) spelling = "quoted";
    else if (spelling === "loose" && name === name.toUpperCase() && SETS_VARIABLE.test(before)) spelling = "env";
    if (!isSecretValue(secret, value, spelling)) continue;
    done = valueEnd(text, start, quote);
    // With no sign between them, the value may be the next word of a sentence.
    yield { kind: secret.kind, start, end: done, isDoubtful: spelling === "loose" && !looksMadeUp(value) };
  }
}

function closesString(text: string, at: number, quote: string, after: string): boolean {
  if (AFTER_A_STRING.test(after)) return true;
  if (!/^\s*(?:[+.,%&)\]};:?]|<<|\|\||$)/.test(after)) return false;
  const before = text.slice(Math.max(0, at - WINDOW), at);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const quotes = line.match(/\\*["'`]/g)?.filter((each) => each === quote) ?? [];
  return quotes.length % 2 === 1 || JOINS_A_VARIABLE.test(after);
}

function startOfName(text: string, hint: number): number {
  let start = hint;
  while (hint - start < LONGEST_NAME && /[\w-]/.test(text.charAt(start - 1))) start--;
  // The letter of an escape such as `\n` is not part of the name.
  return start < hint && text[start - 1] === "\\" ? start + 1 : start;
}

function spellingOf(name: string, separator: string, quote: string | undefined, rest: string): Spelling {
  const isFlag = name.startsWith("--");
  if (/^(?:[ \t]+| is:? )$/.test(separator)) return quote && (isFlag || separator.includes("is")) ? "quoted" : "loose";
  // After a lower-case name, the next argument is as likely to be another field's name.
  if (/^, ?$/.test(separator) && name !== name.toUpperCase()) return "inline";
  if (quote || (separator.endsWith(">") && separator !== "=>")) return "quoted";
  if (separator === ":-" || (separator === "=" && (isFlag || name === name.toUpperCase()))) return "env";
  LINE_END.lastIndex = 0;
  return LINE_END.test(rest) ? "line" : "inline";
}

function valueEnd(text: string, start: number, quote: string | undefined): number {
  if (quote) return closingQuote(text, start, quote);
  BARE_END.lastIndex = start;
  let end = BARE_END.exec(text)?.index ?? text.length;
  while (end > start && ".,;:)}".includes(text.charAt(end - 1))) end--;
  return end;
}

/** An unclosed quote, as in cut output, runs to the end of its line. */
function closingQuote(text: string, start: number, quote: string): number {
  let at = start;
  while (at < text.length && text[at] !== "\n" && text[at] !== "\r" && !text.startsWith(quote, at)) {
    at += text[at] === "\\" && text[at + 1] !== "\n" ? 2 : 1;
  }
  return Math.min(at, text.length);
}
