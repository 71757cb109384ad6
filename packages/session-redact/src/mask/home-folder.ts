import { WORD_START } from "../rules/hit.ts";

const SLASH = String.raw`(?:\\{0,4}/|\\{1,4}|%2[Ff])`;
const NAME_END = String.raw`(?![\p{L}\p{N}_]|[.-][\p{L}\p{N}])`;

/** A function that shows each path of the home folder as `~`, however its slashes are written. */
export function homeShortener(home: string | readonly string[] = []): (text: string) => string {
  // The longest first, since one may end with another, as `/var/home/me` does with `/home/me`.
  const shorteners = [...new Set([home].flat())].sort((a, b) => b.length - a.length).map(pathShortener);
  return (text) => shorteners.reduce((shortened, shorten) => shorten(shortened), text);
}

function pathShortener(home: string): (text: string) => string {
  const names = home.split(/[\\/]/).filter(Boolean);
  if (names.length === 0) return (text) => text;
  const parts = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const hasDrive = /^[A-Za-z]:/.test(home);
  // A home like `/root` is also an ordinary folder name, so it counts only at the start of a path.
  const start = names.length === 1 ? `${WORD_START}(?<![.~_)}\\]*<-])` : "";
  const path = `${start}${hasDrive ? "" : SLASH}${parts.join(SLASH)}${NAME_END}`;
  // Agents name a project's folder after its path, with dashes for slashes.
  const dashed = `(?<=-)${names.join("-").replace(/[^A-Za-z0-9]/g, "[^A-Za-z0-9]")}(?=-)`;
  const pattern = new RegExp(names.length === 1 ? path : `${path}|${dashed}`, hasDrive ? "giu" : "gu");
  return (text) => text.replace(pattern, "~");
}
