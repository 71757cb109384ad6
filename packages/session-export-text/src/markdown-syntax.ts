// Writes text so that every Markdown reader takes it the same way.
import { printable } from "@baton/session-format";

const MARKUP = /[\\`*[\]<~]|\b_|_\b|!$/g;
/** A reader links a bare address up to the next blank, and would take a backslash or a backtick in with it. */
const ADDRESS_START = /(?<=:\/|www)[/.](?![^\s\\`]*\s)/gi;

/** Text in which no reader finds markup, except entities and what only counts at the start of a line. */
export const escapeInline = (text: string): string => text.replace(MARKUP, "\\$&").replace(ADDRESS_START, "\\$&");

/** Keeps the lines of a paragraph from starting a heading, quote, list, rule, fence or table. */
export function escapeLineStarts(text: string): string {
  return text
    .split("\n")
    .map((line) => line.trimStart().replace(/^(\d+)(?=[.)](\s|$))|^(?=[-+>#=|:]|~~~|[*_][\s*_]*$)/, "$1\\"))
    .join("\n");
}

export function codeBlock(code: string, language = ""): string {
  const fence = backticksAround(code, 3);
  return `${fence}${language.replace(/[`|]/g, " ")}\n${code}${code && "\n"}${fence}`;
}

export function codeSpan(code: string): string {
  const marks = backticksAround(code, 1);
  const padding = /^`|`$|^ .*\S.* $/s.test(code) ? " " : "";
  return `${marks}${padding}${code.replaceAll("\n", " ")}${padding}${marks}`;
}

/** Puts `first` before the first line and `rest` before the others, as a list item or a quote needs. */
export const prefixLines = (text: string, first: string, rest = first): string =>
  first + text.replaceAll("\n", `\n${rest}`);

function backticksAround(code: string, fewest: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((count, run) => Math.max(count, run.length + 1), fewest));
}

/** One line that no Markdown reader takes for markup. */
export function literal(text: string): string {
  return escapeInline(printable(`${text} `).replace(/\s+/g, " "))
    .replaceAll("&", "\\&")
    .trim();
}
