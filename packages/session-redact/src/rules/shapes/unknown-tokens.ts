import type { Hit } from "../hit.ts";
import { wordsOf } from "../value-looks.ts";
import { bareKey, decodedText, encodedSecret } from "./encoded.ts";
import { findRuns, type Run } from "./runs.ts";
import { type TokenForm, tokenForm } from "./token-form.ts";

/** Last words of a label or field whose value is random but opens nothing. */
const PUBLIC_LABEL = new RegExp(
  String.raw`(?:^| )(?:${`ids?|uid|uuid|guid|sid|oid|rev|revision|ref|commit|hash|hashes|sha|md|h|digest|checksum|sum|integrity|etag|
  fingerprint|thumbprint|signature|sig|nonce|salt|cursor|after|before|marker|version|boundary|base|mappings|encrypted content|opaque|challenge|
  (?:page|next|continuation|sync) token|(?:public|pub|host|cache|idempotency|site|publishable|socket) ?key|pubkey|peer|rsa|nistp|ed|
  cert|certificate|address|branch|name|slug|model|session|request|trace|call|class|image|data|kid|n|x|y`.replace(
    /\s*\n\s*/g,
    "",
  )})(?: \d+)*$`,
);
const LABEL =
  /(?<![\w -])([\w -]*\w)[\\"'`*\]]{0,9} {0,20}(?:[:=,(]|:=|===?|=>| is)?(?:(?<=:)\r?\n)?[ \t[]{0,20}[\\"'`]{0,8}$/;
const IN_URL = /:\/\/[^\s"'`<>]*$/;
/** Some tokens are several runs, joined by a sign. */
const JOINED_AFTER = /(?:(?:[:|!$*#=]|%(?:2[BF]|3D))[\w+/~-]{2}[\w+/.~-]*={0,2}|%3D|(?<==)-[\w+/-]{8,}={0,2})/y;
const JOINED_BEFORE = /(?<![\w-])(?=[\w-]*\d)[\w-]{6,40}[|!$]$/;
const JOINED_HEX =
  /^(?:[\w/$-]{0,60}(?:[\da-f]{8}|\$[a-z\d]{8,32})[:$|][\da-f]{24,128}|[\da-f-]{32,64}:[a-z]{2})(?=$|[\r\n])/;
const CONTEXT = 100;
const LABEL_REACH = 48;
const LINE_START = /(?:^|\n|\\n)[ \t]{0,24}(?:\d+[→\t])?[+-]?$/;

/** Tokens that no vendor's rule describes, and secrets in base64. `field` is the name that the text is the value of. */
export function findUnknownTokens(text: string, field: string, findSecrets: (text: string) => Hit[]): Hit[] {
  const hits: Hit[] = [];
  for (const run of findRuns(text)) {
    if (run.start < (hits.at(-1)?.end ?? 0)) continue;
    // The field says it soonest, and most runs of a session are an entry's id or a provider's signature.
    const isPublic = run.start === 0 && isPublicLabel(field);
    const decoded = isPublic ? undefined : decodedText(run);
    const hit =
      bareKey(run) ?? (decoded ? encodedSecret(run, decoded, findSecrets) : isPublic ? undefined : tokenIn(text, run));
    if (hit) hits.push(hit);
  }
  return hits;
}

function tokenIn(text: string, run: Run): Hit | undefined {
  const form = tokenForm(run.text);
  if (!form) return joinedHexKey(text, run);
  const before = text.slice(Math.max(0, run.start - CONTEXT), run.start);
  // Two lines are what `openssl rand -base64 64` prints. More, or lines under a marker, are a file.
  if (run.wrapped && (run.text.length > 100 || before.includes("-----"))) return undefined;
  if (form !== "marked" && isSomethingElse(form, before, text.slice(run.end, run.end + 2))) return undefined;
  const joined = "|!$".includes(before.at(-1) ?? " ") ? JOINED_BEFORE.exec(before)?.[0] : undefined;
  let { end } = run;
  for (JOINED_AFTER.lastIndex = end; JOINED_AFTER.test(text); ) end = JOINED_AFTER.lastIndex;
  return { kind: "token", start: run.start - (joined?.length ?? 0), end };
}

/** A hash or UUID is no key, but alone on a line and joined to an account's id or a region, it is. */
function joinedHexKey(text: string, run: Run): Hit | undefined {
  if (run.text.length > 200 || !/[:$|]/.test(text.charAt(run.start - 1) + text.charAt(run.end))) return undefined;
  const start =
    run.start -
    (
      text
        .slice(Math.max(0, run.start - CONTEXT), run.start)
        .split(/\s/)
        .at(-1) as string
    ).length;
  const word = JOINED_HEX.exec(text.slice(start, start + 300))?.[0];
  const isAlone = word && LINE_START.test(text.slice(Math.max(0, start - CONTEXT), start));
  return isAlone ? { kind: "token", start, end: start + word.length } : undefined;
}

function isSomethingElse(form: TokenForm, before: string, after: string): boolean {
  if (/^[(@]|^\\[^nrt"'\\]/.test(after) || IN_URL.test(before)) return true;
  if (form === "faint" && !(LINE_START.test(before) && /^(?:$|[\r\n]|\\[rn])/.test(after))) return true;
  return isPublicLabel(LABEL.exec(before.slice(-LABEL_REACH))?.[1] ?? "");
}

function isPublicLabel(label: string): boolean {
  return PUBLIC_LABEL.test(wordsOf(label.slice(-LABEL_REACH)).join(" "));
}
