import { type SecretOptions, SecretScanner } from "@baton/session-redact";
import type { Secret, Span } from "./secret-search.ts";

/** Where a value stands with nothing to say that it is a secret, in this machine's files. */
export interface BareUses {
  /** How often it is replaced all the same, and one such line as masked. */
  replaced: number;
  line?: string;
  /** How often it stays, since it may be a plain word or an id there. */
  spared: number;
}

/** The fingerprints of the secrets in one place: those that it gives away, and those that it holds all the same. */
export interface Held {
  told: Set<string>;
  bare: Set<string>;
}

/** Counts what a scrub would do, for the plan. */
export class Tally {
  readonly places = new Map<string, Held>();
  readonly #uses = new Map<string, BareUses>();
  readonly #scanner: SecretScanner;

  constructor(secrets: readonly Secret[], masking: SecretOptions) {
    const values = secrets.flatMap(({ kind, values }) => values.map((value) => ({ kind, value })));
    this.#scanner = new SecretScanner({ ...masking, knownSecrets: [...values, ...(masking.knownSecrets ?? [])] });
  }

  usesOf(fingerprint: string): BareUses {
    return this.#uses.get(fingerprint) ?? { replaced: 0, spared: 0 };
  }

  add(place: string, span: Span): void {
    const { fingerprint } = span;
    const uses = this.usesOf(fingerprint);
    const held = this.places.get(place) ?? { told: new Set(), bare: new Set() };
    this.#uses.set(fingerprint, uses);
    this.places.set(place, held);
    if (span.isSpared) uses.spared++;
    else if (span.isTold()) held.told.add(fingerprint);
    else {
      held.bare.add(fingerprint);
      uses.replaced++;
      uses.line ??= this.#scanner.scan(span.around()).findLast((one) => one.fingerprint === fingerprint)?.line;
    }
  }
}

/** The secrets in a place that a scan of it alone would not find. */
export const untoldIn = (held?: Held): string[] => [...(held?.bare ?? [])].filter((one) => !held?.told.has(one));
