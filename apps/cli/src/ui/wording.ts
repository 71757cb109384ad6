import { printable } from "@baton/session-format";

export { counted, grouped } from "@baton/session-format";

const AGE_UNITS = [
  ["y", 365 * 86_400],
  ["mo", 30 * 86_400],
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
] as const;

/** How long ago, in one short word such as `3h`. */
export function age(time: Date | string): string {
  const seconds = (Date.now() - new Date(time).getTime()) / 1000;
  const unit = AGE_UNITS.find(([, length]) => seconds >= length);
  return unit ? `${Math.floor(seconds / unit[1])}${unit[0]}` : "now";
}

/** As `age`, for a sentence: `3h ago`, or `now`. */
export const ago = (time: Date | string): string => age(time).replace(/^\d.*/, "$& ago");

/** A value from a session, such as an id or a title, that cannot pass for a line of Baton's own. */
export const unbroken = (text: string): string => printable(text).replace(/[\n\u2028\u2029]+/g, " ");

export function sizeInWords(bytes: number): string {
  return bytes < 1_000_000 ? `${Math.ceil(bytes / 1000)} KB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}

/** With `~` for the home folder, wherever a path starts with it. */
export const fromHome = (text: string, home: string): string =>
  home.length > 1 ? text.replaceAll(`${home}/`, "~/") : text;
