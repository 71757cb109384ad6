import { type Hit, shifted } from "./hit.ts";
import { isSecretValue } from "./places/assigned-value.ts";
import { findAssignments } from "./places/assignments.ts";
import { findInCommands } from "./places/commands.ts";
import { findInConfigFiles } from "./places/config-files.ts";
import { findInHeaders } from "./places/headers.ts";
import { findPrinted } from "./places/printed.ts";
import { findInSentences } from "./places/sentences.ts";
import { findInTables } from "./places/tables.ts";
import { findInUrls } from "./places/urls.ts";
import { secretName } from "./secret-names.ts";
import { findPrivateKeys } from "./shapes/private-keys.ts";
import { findTokenShapes } from "./shapes/token-shapes.ts";
import { findUnknownTokens } from "./shapes/unknown-tokens.ts";

/** Those that know a kind best come first. */
const RULES = [
  findPrivateKeys,
  findTokenShapes,
  findInHeaders,
  findAssignments,
  findInUrls,
  findInCommands,
  findInConfigFiles,
  findInTables,
  findInSentences,
  findPrinted,
];
const SHORTEST_WITH_CONTEXT = 9;
/** Most strings of a session are a key, an id or a time, where only a token's own shape can tell anything. */
const NO_CONTEXT = /^(?:[\w./-]{0,200}|[\d:.TZ-]{24})$/;
const HEADER = /^(?:(?:proxy-)?authorization|(?:set-)?cookie)$/i;

/** Every built-in rule's hits, which may overlap. `field` is the name that the text is the value of, if any. */
export function findSecrets(text: string, field = ""): Hit[] {
  const hits: Hit[] = [];
  const rules = text.length < SHORTEST_WITH_CONTEXT ? [] : NO_CONTEXT.test(text) ? [findTokenShapes] : RULES;
  for (const rule of rules) for (const hit of rule(text)) hits.push(hit);
  if (HEADER.test(field)) {
    const label = `${field}: `;
    for (const hit of findInHeaders(label + text)) hits.push(shifted(hit, -label.length));
  }
  const name = secretName(field);
  if (name && isSecretValue(name, text.slice(0, 256).trim(), "quoted")) {
    hits.push({ kind: name.kind, start: 0, end: text.length, values: [text.trim()] });
  }
  for (const hit of findUnknownTokens(text, field, findSecrets)) hits.push(hit);
  return hits;
}
