import type { Hit } from "./hit.ts";

/** How much of its line on each side of a value is looked at. */
const REACH = 200;

/** Values that are something else, wherever they stand. */
const OTHER_VALUES: Record<string, RegExp> = {
  "a git revision": /^[\da-f]{7,40}[~^]\d*$/,
  "a heading that a script prints": /^[=#*-]{3}/,
  "a time": /\d{4}-\d\d-\d\d/,
  "a format or a sum": /^%[a-z]|^[A-Za-z]{4,}[*+]\d[*+\d]*$/,
  "a URL, or a field of a log": /:\/\/|^[a-z]+_[a-z]+=\w/,
  "a path": /^(?:[A-Za-z]:\\|\\\\)|\\\w+\\/,
  "a checksum": /^(?:sha\d+|h1)[-:]/,
};

/** Lines on which such a value is something else. `_` stands for it. */
const OTHER_LINES: Record<string, RegExp> = {
  "a stretch of encoded data": /[A-Za-z\d+/]{100}\W{0,2}_/,
  "a cache's key": /\bcache\b.*\bkey\b.{0,4}_/i,
  "a git command's argument": /\bgit (?:show|diff|log|checkout|rev-parse|rebase|reset|cherry-pick)\b[^|;&=]*_/,
  "an image's address": /:\/\/\S*(?:\.(?:png|jpe?g|svg|webp|gif)\b\S*_|_\S*\.(?:png|jpe?g|svg|webp|gif)\b)/,
};

/** Whether a hit that no vendor's format vouches for is better explained otherwise. */
export function isExplained({ start, end, values }: Hit, text: string): boolean {
  const value = (values?.[0] ?? text.slice(start, end)).slice(0, REACH);
  if (Object.values(OTHER_VALUES).some((pattern) => pattern.test(value))) return true;
  const before = text
    .slice(Math.max(start - REACH, 0), start)
    .split("\n")
    .at(-1) as string;
  const after = text.slice(end, end + REACH).split("\n", 1)[0] as string;
  const line = [before, after].map((part) => part.replaceAll("_", "-")).join("_");
  return Object.values(OTHER_LINES).some((pattern) => pattern.test(line));
}
