import type { Session } from "@baton/session-format";
import { type Finding, isPrompt, placeOf } from "./findings.ts";
import { mapStrings, type StringVisitor } from "./mask/map-strings.ts";
import { fingerprintOf, type KnownSecret, Masker, type SecretOptions } from "./mask/masker.ts";
import { printedSecretFinder } from "./mask/printed-secrets.ts";

export interface SecretFinding extends Finding {
  /** The same for the same value, in any session. */
  fingerprint: string;
}

/** Each secret in a whole session, by entry. It reads the session once, and so lists only where a rule finds a value. */
export function scanSession(session: Session, options: SecretOptions = {}): SecretFinding[] {
  const masker = new Masker(options);
  for (const secret of options.knownSecrets ?? []) masker.learn(secret);
  const findPrinted = printedSecretFinder();
  const findings: SecretFinding[] = [];
  const found = new Map<string, { kind: string; count: number }>();
  const count = ({ kind, value }: KnownSecret): void => {
    const fingerprint = fingerprintOf(value);
    found.set(fingerprint, { kind, count: (found.get(fingerprint)?.count ?? 0) + 1 });
  };
  const visitor: StringVisitor = { text: (text, field) => masker.mask(text, field, count) };
  const report = (where: Pick<Finding, "place" | "entryId">): void => {
    for (const [fingerprint, each] of found) findings.push({ ...each, ...where, fingerprint });
    found.clear();
  };

  mapStrings(session.header, visitor);
  report({ place: "header" });
  let turn = 0;
  for (const node of session.nodes) {
    const record = session.record(node);
    for (const secret of findPrinted(record)) masker.learn(secret);
    const masked = mapStrings(record, visitor);
    if (isPrompt(record)) turn++;
    if (found.size > 0) report({ place: placeOf(masked, turn), entryId: masker.mask(node.id, "id") });
  }
  return findings;
}
