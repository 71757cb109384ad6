import { passwordLook } from "../password-looks.ts";
import { oddness } from "../randomness.ts";
import type { SecretName } from "../secret-names.ts";
import { ODDNESS, SHORTEST } from "../thresholds.ts";
import {
  isPlaceholder,
  looksMadeUp,
  looksRandom,
  looksScrambled,
  mixesLettersAndDigits,
  TECHNICAL,
} from "../value-looks.ts";

/** How a value was written, from surely data to perhaps just the next word. */
export type Spelling =
  /** `NAME=value` or `--name=value`. */
  | "env"
  /** In quotes, or a string field of an object. */
  | "quoted"
  /** The rest of a line, as in YAML and INI files. */
  | "line"
  /** Unquoted among other things, as in code. */
  | "inline"
  /** After a space, as in prose. */
  | "loose";

const IDENTIFIER_PATH = /^[&*@!:]{0,2}[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)#?[A-Za-z_$][\w$]*)*[!?]?$/;
const OPERAND = String.raw`^[&*@!]?[A-Za-z_$][\w$.?!:]*`;
const CODE = [
  // A bracketed or regular expression literal.
  /^[([{<]|^\/[\^[(\\]/,
  // A call, an index, a generic type.
  new RegExp(String.raw`${OPERAND}\((?:$|[()"'\x60{[]|[\w$.]+(?:$|[,()[=]))`),
  new RegExp(String.raw`${OPERAND}\[(?:$|["'\x60]|(?:len\([\w.]+\))?[\w.:+-]*(?:$|\]))`),
  new RegExp(`${OPERAND}<[A-Za-z]+(?:$|[>,<[])`),
  // The opening of a package's structure, the end of a call's arguments.
  /^[a-z]\w*\.[A-Z]\w*\{$|^[a-z_]+\)\.[a-z_]+$/,
  // Minified code: a plain operand, then more syntax.
  /^(?:!?\d{1,2}|[a-z]\d?|[A-Za-z_$.?]{3,}\d?)(?:\|\||\?\?|[)}\]][,;{}=]|,[a-z]\w{2,}[:,.]|;(?:let|var|if|function)\b)|^this\./,
];
const SECRET_IDENTIFIER = /^[A-Za-z][\w.]*[a-z\d](?:Key|Token|Secret|Password|Passphrase)$/;
const SECRET_MEMBER = /(?:\.|::|->).*(?:pass|secret|token|key)|\benv\./i;
/** Labels and error messages start a sentence or name the thing; a passphrase does neither. */
const PROSE = /^[A-Z][a-z]* |^\s|\s$|pass|secret/;

/** Whether `value`, assigned to a secret's name, is a secret and not code, prose or a placeholder. */
export function isSecretValue({ kind, weak }: SecretName, value: string, spelling: Spelling): boolean {
  const isData = spelling === "env" || spelling === "quoted";
  const shortest = kind === "password" ? (isData ? 4 : 6) : 8;
  if (value.length < shortest || /^--\w/.test(value) || isPlaceholder(value)) return false;
  if (!isData && SECRET_IDENTIFIER.test(value)) return false;
  const isPath = IDENTIFIER_PATH.test(value);
  if (isPath && spelling !== "quoted" && SECRET_MEMBER.test(value)) return false;
  // A generated password can hold any bracket or sign, so this comes before the tests for code.
  if (!weak && (isData || spelling === "line") && !/\s/.test(value) && looksScrambled(value)) return true;
  if (spelling !== "quoted" && CODE.some((pattern) => pattern.test(value))) return false;
  const isOdd = oddness(value) > ODDNESS.named;
  if (!isData && spelling !== "line" && /[()[\]{};]/.test(value) && oddness(value) < ODDNESS.code) return false;
  // The next attribute of a tag.
  if (spelling === "loose" && /^[a-z-]+=(?:$|["'])/.test(value)) return false;
  if (spelling === "loose" && /^[A-Z]+\d*[A-Z]*$/.test(value) && value.length < SHORTEST.key) return false;
  if (spelling !== "env" && spelling !== "line" && !isOdd && isDummy(kind, value)) return false;

  const generated = isPath ? value.split(".").some(looksRandom) : looksRandom(value);
  if (weak)
    return (
      (generated && mixesLettersAndDigits(value)) ||
      (kind === "password" && (isData ? looksMadeUp(value) : !!passwordLook(value)))
    );
  if (generated) return true;
  if (/\s/.test(value)) return (kind === "password" || kind === "secret") && !PROSE.test(value);
  if (spelling === "env") return true;
  // Parsers and language models have tokens too, and those are words and numbers.
  if (kind === "token" && !mixesLettersAndDigits(value) && value.length < SHORTEST.bare) return false;
  return spelling === "quoted" || isBareSecret(kind, value, spelling, isPath);
}

/** What tests use in place of a secret. Services generate tokens and keys, so one that is made of words is none. */
function isDummy(kind: SecretName["kind"], value: string): boolean {
  if (kind === "token" || kind === "api-key") {
    if (!/\d/.test(value) || /test|fake|mock|dummy|example|token|key|secret/i.test(value)) return true;
  }
  return /^[a-z_-]+(?:123(?:456?)?|456|789)$/.test(value) && isPlaceholder(value.replace(/\d+$/, ""));
}

/** An unquoted value that a person made up has to be told from a variable and from the next word of a sentence. */
function isBareSecret(kind: SecretName["kind"], value: string, spelling: Spelling, isPath: boolean): boolean {
  if (isPath && /\.|::|->/.test(value)) return false;
  if (spelling === "line") return /\d/.test(value) || !isPath || !/[a-z][A-Z]|_/.test(value);
  if (spelling === "inline" && /^\d+$/.test(value)) return kind === "password";
  if (spelling === "loose" && /-[a-z]{6,}$/.test(value) && TECHNICAL.test(value)) return false;
  return mixesLettersAndDigits(value) && (spelling === "inline" || kind === "password" || value.length >= SHORTEST.key);
}
