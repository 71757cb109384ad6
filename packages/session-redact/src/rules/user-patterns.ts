import { SessionRedactError } from "../errors.ts";
import type { Hit } from "./hit.ts";

export function compilePatterns(patterns: readonly (string | RegExp)[]): RegExp[] {
  return patterns.map((pattern, index) => {
    try {
      return new RegExp(pattern, `dg${typeof pattern === "string" ? "m" : pattern.flags.replace(/[dgy]/g, "")}`);
    } catch (cause) {
      // The engine's message quotes the pattern, which may well be a secret written out.
      const reason = (cause as Error).message.split(": ").at(-1);
      const message = `Secret pattern ${index + 1} is not a valid regular expression (${reason}). Correct or remove it.`;
      throw new SessionRedactError("invalid-pattern", message, { cause });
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
