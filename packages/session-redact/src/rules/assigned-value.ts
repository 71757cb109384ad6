import type { SecretName } from "./secret-names.ts";
import { isPlaceholder, looksRandom, mixesLettersAndDigits } from "./value-looks.ts";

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
const EXPRESSION =
  /^[([{<]|^[&*@!]?[A-Za-z_$][\w$.?!:]*(?:\((?:$|[)"'`{[]|[\w$.]+(?:$|[,()[=]))|\[(?:$|[\]"'`]|\w+(?:$|\]))|<[A-Za-z]+(?:$|[>,<[]))/;
const NAMES_A_SECRET = /pass|pwd|secret|token|key|cred|auth/i;

/** Whether `value`, assigned to a secret's name, is a secret and not code, prose or a placeholder. */
export function isSecretValue({ kind, weak }: SecretName, value: string, spelling: Spelling): boolean {
  const shortest = kind === "password" ? (spelling === "env" || spelling === "quoted" ? 4 : 6) : 8;
  if (value.length < shortest || isPlaceholder(value)) return false;
  if (spelling !== "quoted" && EXPRESSION.test(value)) return false;
  const isPath = IDENTIFIER_PATH.test(value);
  const generated = isPath ? value.split(".").some(looksRandom) : looksRandom(value);
  if (weak) return generated && mixesLettersAndDigits(value);
  if (generated) return true;
  // A passphrase has spaces; so do labels and error messages, which name the thing or start a sentence.
  if (/\s/.test(value))
    return kind !== "token" && kind !== "api-key" && !/^[A-Z][a-z]* |^\s|\s$|pass|secret/.test(value);
  if (spelling === "env") return !isPath || !/\..*(?:pass|secret|token|key|env)/i.test(value);
  // Parsers and language models have tokens too, and those are words and numbers.
  if (kind === "token" && !mixesLettersAndDigits(value) && value.length < 20) return false;
  if (spelling === "quoted")
    return !(isPath && /^\D*$/.test(value) && /[a-z](?:Key|Token|Secret|Password)$/.test(value));
  if (isPath && /\.|::|->/.test(value)) return false;
  if (spelling === "line")
    return /\d/.test(value) || !isPath || !(NAMES_A_SECRET.test(value) || /[a-z][A-Z]|_/.test(value));
  if (spelling === "inline" && /^\d+$/.test(value)) return kind === "password";
  return mixesLettersAndDigits(value) && (spelling === "inline" || kind === "password" || value.length >= 16);
}
