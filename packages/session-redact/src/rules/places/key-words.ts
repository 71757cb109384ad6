import type { Hit } from "../hit.ts";
import { isPublicLabel, labelBefore } from "../labels.ts";
import { isPatterned } from "../randomness.ts";
import { lineRule, type Rule } from "../rule.ts";

const LONGEST_LINE = 240;
const SAYS_KEY =
  /(?:api|access|auth|secret|master|license|signing|encryption|bearer|bot|app)[ _.-]?(?:key|token)\b|\b(?:the|my|your|our|new) (?:\w+ )?(?:token|secret)\b|jwt\.(?:sign|verify|encode|decode)\(|createHmac\(|hmac\.new\(|nuget push|(?<!\/)bootstrap|\w\w+Client\(|user(?:name)?\W.*\Wkey["']?[:=]/i;
const SAYS_OTHER =
  /commit|hash|sha\d|md5|digest|checksum|fingerprint|uuid|(?<![a-z.])ids?\b|session|trace|checkpoint|cache|revision|^\W*[\da-f]{40} /i;
const HEX_OR_UUID = /(?<![\w/.@-])(?:[\da-f]{32,128}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?![\w/@-]|\.\w)/gi;

/** Hex and UUIDs are hashes and ids, except on a line that speaks of a key and of nothing such, or alone below one. */
export const KEY_WORDS: Rule = lineRule(
  ["key", "token", "secret", "jwt.", "hmac", "nuget ", "bootstrap", "client("],
  findKeys,
  1,
);

function* findKeys(lines: string): Generator<Hit> {
  for (const { 0: value, index: start } of lines.matchAll(HEX_OR_UUID)) {
    const above = lines.slice(Math.max(0, start - LONGEST_LINE), start).split("\n");
    const before = above.at(-1) as string;
    const end = start + value.length;
    const after = lines.slice(end, end + LONGEST_LINE).split("\n", 1)[0] as string;
    const said = (before + after).trim() ? before + value + after : (above.at(-2) ?? "");
    if (said.length > LONGEST_LINE || !SAYS_KEY.test(said) || SAYS_OTHER.test(said)) continue;
    if (!isPatterned(value) && !isPublicLabel(labelBefore(before))) yield { kind: "secret", start, end };
  }
}
