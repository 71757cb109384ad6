import type { Hit } from "../hit.ts";
import { wordsOf } from "../value-looks.ts";
import { bareKey, decodedText, encodedSecret } from "./encoded.ts";
import { findRuns, type Run } from "./runs.ts";
import { type TokenForm, tokenForm } from "./token-form.ts";

/** Last words of a label or field whose value is random but opens nothing. */
const PUBLIC_LABEL = new RegExp(
  String.raw`(?:^| )(?:${`ids?|uid|uuid|guid|sid|oid|rev|revision|ref|commit|hash|hashes|sha|md|h|digest|checksum|integrity|etag|
  fingerprint|thumbprint|signature|sig|nonce|salt|cursor|after|before|marker|version|boundary|base|mappings|encrypted content|
  (?:page|next|continuation|sync) token|(?:public|pub|host|cache|idempotency|site|publishable|socket) ?key|pubkey|peer|rsa|nistp|ed|
  cert|certificate|address|branch|name|slug|model|session|request|trace|call|class|image|data|kid|n|x|y`.replace(
    /\s*\n\s*/g,
    "",
  )})(?: \d+)*$`,
);
const LABEL = /([\w -]{1,40})[\\"'`*\]]{0,9} {0,20}(?:[:=,(]|:=|===?|=>| is)?[ \t[]{0,20}[\\"'`]{0,8}$/;
const IN_URL = /:\/\/[^\s"'`<>]*$/;
/** Some tokens are several runs, joined by a sign. */
const JOINED_AFTER = /(?:(?:[:|!$*#=]|%(?:2[BF]|3D))[\w+/~-]{2}[\w+/.~-]*={0,2}|%3D)/y;
const JOINED_BEFORE = /(?<![\w-])(?=[\w-]*\d)[\w-]{6,40}[|!$]$/;
const CONTEXT = 100;
const SHORTEST_IN_A_LINE = 24;

/** Tokens that no vendor's rule describes, and secrets in base64. `field` is the name that the text is the value of. */
export function* findUnknownTokens(text: string, field: string, findSecrets: (text: string) => Hit[]): Generator<Hit> {
  let done = 0;
  for (const run of findRuns(text)) {
    if (run.start < done) continue;
    const decoded = decodedText(run);
    const hit = bareKey(run) ?? (decoded ? encodedSecret(run, decoded, findSecrets) : tokenIn(text, run, field));
    if (!hit) continue;
    done = hit.end;
    yield hit;
  }
}

function tokenIn(text: string, run: Run, field: string): Hit | undefined {
  const form = tokenForm(run.text);
  if (!form) return undefined;
  const before = text.slice(Math.max(0, run.start - CONTEXT), run.start);
  // Two lines are what `openssl rand -base64 64` prints. More, or lines under a marker, are a file.
  if (run.wrapped && (run.text.length > 100 || before.includes("-----"))) return undefined;
  if (form !== "marked" && isSomethingElse(form, run, before, text.charAt(run.end), run.start === 0 ? field : ""))
    return undefined;
  let { end } = run;
  for (JOINED_AFTER.lastIndex = end; JOINED_AFTER.test(text); ) end = JOINED_AFTER.lastIndex;
  return { kind: "token", start: run.start - (JOINED_BEFORE.exec(before)?.[0].length ?? 0), end };
}

function isSomethingElse(form: TokenForm, run: Run, before: string, next: string, field: string): boolean {
  if (
    next === "(" ||
    next === "@" ||
    IN_URL.test(before) ||
    (/[A-Za-z:]\\$|[@,;]$/.test(before.slice(-2)) && form === "bare" && before.endsWith(";"))
  )
    return true;
  const isAlone = /(?:^|\n|\\n)[ \t\d→+-]*$/.test(before) && /^[\r\n\\]?$/.test(next);
  if (form === "bare" && run.text.length < SHORTEST_IN_A_LINE && !isAlone) return true;
  return PUBLIC_LABEL.test(wordsOf(field || (LABEL.exec(before)?.[1] ?? "")).join(" "));
}
