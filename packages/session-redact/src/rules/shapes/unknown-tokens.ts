import type { Hit } from "../hit.ts";
import { isPublicLabel, labelBefore } from "../labels.ts";
import { bareKey, decodedText, encodedSecret } from "./encoded.ts";
import { LINE_START, loneKey } from "./lone-words.ts";
import { findRuns, type Run } from "./runs.ts";
import { type TokenForm, tokenForm } from "./token-form.ts";

const IN_URL = /:\/\/[^\s"'`<>]*$/;
/** Some tokens are several runs, joined by a sign. */
const JOINED_AFTER = /(?:(?:[:|!$*#=]|%(?:2[BF]|3D))[\w+/~-]{2}[\w+/.~-]*={0,2}|%3D|(?<==)-[\w+/-]{8,}={0,2})/y;
const JOINED_BEFORE = /(?<![\w-])(?=[\w-]*\d)[\w-]{6,40}[|!$]$/;
const CONTEXT = 100;
const LONGEST_WRAPPED = 100;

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
  const before = text.slice(Math.max(0, run.start - CONTEXT), run.start);
  // Two lines are what `openssl rand -base64 64` prints. More, or lines under a marker, are a file.
  if (run.wrapped && (run.text.length > LONGEST_WRAPPED || before.includes("-----"))) return undefined;
  if (!form || (form !== "marked" && isSomethingElse(form, before, text.slice(run.end, run.end + 2))))
    return loneKey(text, run);
  const joined = "|!$".includes(before.at(-1) ?? " ") ? JOINED_BEFORE.exec(before)?.[0] : undefined;
  let { end } = run;
  for (JOINED_AFTER.lastIndex = end; JOINED_AFTER.test(text); ) end = JOINED_AFTER.lastIndex;
  return { kind: "token", start: run.start - (joined?.length ?? 0), end, isGuess: true, isDoubtful: true };
}

function isSomethingElse(form: TokenForm, before: string, after: string): boolean {
  if (/^[(@]|^\\[^nrt"'\\]/.test(after) || IN_URL.test(before) || /\w@$|\.\.\.$/.test(before)) return true;
  if (form === "faint" && !(LINE_START.test(before) && /^(?:$|[\r\n]|\\[rn])/.test(after))) return true;
  return isPublicLabel(labelBefore(before));
}
