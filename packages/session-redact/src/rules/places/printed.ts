import { type Hit, hitOn } from "../hit.ts";
import { lineRule, type Rule } from "../rule.ts";
import { secretName } from "../secret-names.ts";
import { looksMadeUp } from "../value-looks.ts";

const PRINTS_A_SECRET =
  /\b(?:openssl rand|pwgen|wg gen(?:key|psk)|op read|(?:go)?pass show|bw get|secret-tool lookup|get secrets?|secrets versions access|get-secret-value|with-decryption|token_(?:hex|urlsafe)|randomBytes|rails secret)\b/;
const SHOWS_A_VALUE = /\b(?:echo|printenv|cat|type|get|read|show|output|print|find|auth|view|jq|create|generate)\b/;
const COUNTS_OR_SEARCHES = /\b(?:grep|rg|wc|ls|git (?!config)|sha\d*sum|shasum|md5(?:sum)?)\b/;
const PROMPT_AND_ONE_WORD = /[$#%❯] ([^\n]{6,300})\r?\n[ \t\d→]{0,12}?"?([^\s"]{6,400})"?(?=\r?\n|$)/dg;

/** Whether a shell command's whole output is a secret, as with `gh auth token` or `cat /run/secrets/db`. */
export function printsSecret(command: string): boolean {
  if (PRINTS_A_SECRET.test(command)) return true;
  if (!SHOWS_A_VALUE.test(command) || COUNTS_OR_SEARCHES.test(command)) return false;
  return command
    .split(/[^\w-]+/)
    .some((word) => word === "secrets" || secretName(word)?.weak === false || /AdminPassword/.test(word));
}

/** The same in a pasted terminal, where the output is the line under the command. */
export const PRINTED: Rule = lineRule(["$ ", "% ", "❯ ", "~# "], findPrinted, 1);

function* findPrinted(text: string): Generator<Hit> {
  for (const match of text.matchAll(PROMPT_AND_ONE_WORD)) {
    if (looksMadeUp(match[2] as string) && printsSecret(match[1] as string)) yield hitOn("secret", match, 2);
  }
}
