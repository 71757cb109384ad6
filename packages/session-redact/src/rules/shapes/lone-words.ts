import type { Hit } from "../hit.ts";
import { isPublicLabel, labelBefore } from "../labels.ts";
import { isPatterned, oddness } from "../randomness.ts";
import { ODDNESS, SHARE, SHORTEST } from "../thresholds.ts";
import type { Run } from "./runs.ts";
import { HASH_LENGTHS, isRecognised, UUID } from "./token-form.ts";

export const LINE_START = /(?:^|\n|\\n)[ \t]{0,24}(?:\d+[→\t])?[+-]?$/;
const REACH = 100;
const WORD = /^[\w+/=.:|$!~*#-]{14,400}(?=[ \t]{0,8}(?:$|[\r\n]))/;
/** A path, a range of commits, a labelled hash, an assignment, a line that grep found. */
const OTHER = /^[/.~#$*-]|:\/\/|\.\.|^(?:sha|md|h)\d+[:-]|^\w+=(?!$)|\.[a-z]{1,4}:\d|^\d{4}-\d\d-|:$/i;
/** A hash or UUID is no key, but joined to an account's id or a region, it is. */
const JOINED_HEX =
  /^(?:[\w/$-]{0,70}(?:[\da-f]{8}|\$[a-z\d]{8,32})(?:[:$|]|::\w+:)[\da-f]{24,128}|[\da-f-]{32,64}:[a-z]{2})$/;
const GROUPS = /^(?:[A-Za-z\d]{1,12}-)?(?:[A-Za-z\d]{4,12}-){3,}[A-Za-z\d]{4,12}$/;
/** Hex of MD5's length is also the most common key. Its maker's name, or more of its kind, say which. */
const SAYS_HASH = /md5|hash|sum\b|digest|etag|uuid|guid|(?<![a-z])ids?\b|[\da-f]{32}/i;

/** A word that has its line to itself was put there to be copied. It is a key if it is mostly random, whatever joins its parts. */
export function loneKey(text: string, run: Run): Hit | undefined {
  if (run.wrapped || /^[^\r\n:|$!*#=]/.test(text.slice(run.end, run.end + 9).replace(/^[ \t]+/, ""))) return undefined;
  const reach = text.slice(Math.max(0, run.start - REACH), run.start);
  const start = run.start - (/\S*$/.exec(reach)?.[0].replace(/^\d+→/, "").length ?? 0);
  const above = text.slice(Math.max(0, start - REACH), start);
  const word = LINE_START.test(above) && WORD.exec(text.slice(start, start + 420))?.[0];
  if (!word || isPublicLabel(labelBefore(above))) return undefined;
  const end = start + word.length;
  const isKey = /^[\da-f]{32}$/i.test(word)
    ? !isPatterned(word) && !SAYS_HASH.test(above + text.slice(end, end + 48))
    : JOINED_HEX.test(word) || (!OTHER.test(word) && !isRecognised(word) && isMostlyRandom(word));
  return isKey ? { kind: "token", start, end, isGuess: true, isDoubtful: true } : undefined;
}

function isMostlyRandom(word: string): boolean {
  if (UUID.test(word) || isPatterned(word.slice(-40))) return false;
  if (GROUPS.test(word) && oddness(word) > ODDNESS.inGroups && (word.match(/\d[a-z]/gi)?.length ?? 0) >= 2) return true;
  const random = word.split(/[^\w+-]/).filter((part) => isRandomPart(part));
  const length = random.join("").length;
  return length >= SHORTEST.marked && length >= word.replace(/\b[\da-f]{24,}\b/g, "").length * SHARE.randomParts;
}

function isRandomPart(part: string): boolean {
  if (/^[\da-f]+$/i.test(part)) return part.length > SHORTEST.hexId && !HASH_LENGTHS.has(part.length);
  if (/^[a-z]{1,6}[\da-f]{32}$|^(?=.*\d.*\d)(?=.*[g-z].*[g-z])[a-z\d]{16,}$/.test(part))
    return oddness(part) > ODDNESS.jumbled;
  const isMixed = /[a-z].*[a-z]/.test(part) && /[A-Z].*[A-Z].*[A-Z]/.test(part);
  return part.length >= SHORTEST.part && isMixed && oddness(part) > ODDNESS.jumbled;
}
