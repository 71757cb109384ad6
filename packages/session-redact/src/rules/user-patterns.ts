import { SessionRedactError } from "../errors.ts";
import type { Hit } from "./hit.ts";

/** What is a valid regular expression in JavaScript, but not the one that its writer meant. */
const MISTAKES: [pattern: RegExp, advice: string][] = [
  [/^\/.+\/[dgimsuvy]*$/s, "has slashes around it, which it would look for. Remove them, or write a slash as [/]"],
  [/[\b]/, String.raw`holds a backspace, which is what JSON makes of \b. Write \\b`],
  [/^\s*$/, "is empty. Remove it"],
  [/\[:[a-z]+:\]/, "has a POSIX class such as [:digit:], which JavaScript lacks. Write a range such as [0-9]"],
  [
    /(?<!\\)(?:\\\\)*\\[aeghijlmoqyzACE-OQRT-VX-Z]/,
    String.raw`has an escape such as \A or \z, which JavaScript takes for the bare letter. Use ^, $ or a range`,
  ],
];

/** No message quotes the pattern, which may well be a secret written out. */
export function compilePatterns(patterns: readonly (string | RegExp)[]): RegExp[] {
  return patterns.map((pattern, index) => {
    const invalid = (why: string, cause?: unknown): SessionRedactError =>
      new SessionRedactError("invalid-pattern", `Secret pattern ${index + 1} ${why}.`, { cause });
    if (typeof pattern !== "string") return new RegExp(pattern, `dg${pattern.flags.replace(/[dgy]/g, "")}`);
    const mistake = MISTAKES.find(([sign]) => sign.test(pattern));
    if (mistake) throw invalid(mistake[1]);
    try {
      // Only with the `u` flag does `\p{L}` stand for a letter.
      return new RegExp(pattern, /\\[pPu]\{/.test(pattern) ? "dgmu" : "dgm");
    } catch (cause) {
      const reason = (cause as Error).message.split(": ").at(-1);
      throw invalid(`is not a valid regular expression (${reason}). Correct or remove it`, cause);
    }
  });
}

/** A group named `secret` narrows what is masked to itself. */
export function* findPatterns(text: string, patterns: readonly RegExp[]): Generator<Hit> {
  for (const pattern of patterns) {
    for (const { indices } of text.matchAll(pattern)) {
      const [start, end] = indices?.groups?.secret ?? indices?.[0] ?? [0, 0];
      if (end > start) yield { kind: "custom-pattern", start, end };
    }
  }
}
