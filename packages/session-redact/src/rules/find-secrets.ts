import { isSecretValue } from "./assigned-value.ts";
import { findAssignments } from "./assignments.ts";
import type { Hit } from "./hit.ts";
import { findLogins } from "./logins.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { secretName } from "./secret-names.ts";
import { findTokenShapes } from "./token-shapes.ts";

const SHORTEST_WITH_CONTEXT = 10;
const HEADER = /^(?:(?:proxy-)?authorization|(?:set-)?cookie)$/i;

/**
 * Every built-in rule's hits, the rules that know a kind best first. Hits may overlap.
 * `field` is the name that the text is the value of, if any.
 */
export function findSecrets(text: string, field = ""): Hit[] {
  const hits =
    text.length < SHORTEST_WITH_CONTEXT
      ? []
      : [...findPrivateKeys(text), ...findTokenShapes(text), ...findLogins(text), ...findAssignments(text)];
  if (HEADER.test(field)) {
    const label = `${field}: `;
    for (const hit of findLogins(label + text)) {
      hits.push({ ...hit, start: hit.start - label.length, end: hit.end - label.length });
    }
  }
  const name = secretName(field);
  if (name && isSecretValue(name, text.slice(0, 256).trim(), "quoted")) {
    hits.push({ kind: name.kind, start: 0, end: text.length, values: [text.trim()] });
  }
  return hits;
}
