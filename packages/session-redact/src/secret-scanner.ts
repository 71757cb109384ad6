import { isJsonObject, printable } from "@baton/session-format";
import { mapStrings } from "./mask/map-strings.ts";
import { fingerprintOf, type Mask, Masker, onlyLooksRandom, type SecretOptions } from "./mask/masker.ts";
import { printedSecretFinder } from "./mask/printed-secrets.ts";

export interface FoundSecret {
  kind: string;
  /** The secret itself, in one or more parts. Never show them. */
  values: string[];
  fingerprint: string;
  /** It has a vendor's format, or stands in a secret's place. Otherwise it is only possible. */
  isLikely: boolean;
  /** The text around it on its line, with every secret masked. */
  line: string;
}

const AROUND = { before: 70, after: 30 };

/** Finds secrets in any texts or records, and lists only where a rule finds a value. */
export class SecretScanner {
  readonly #masker: Masker;
  readonly #findPrinted = printedSecretFinder();

  constructor(options: SecretOptions = {}) {
    this.#masker = new Masker(options);
    for (const secret of options.knownSecrets ?? []) this.#masker.learn(secret);
  }

  /** `field` is the name that the text is the value of. */
  scan(text: string, field?: string): FoundSecret[] {
    const masks: Mask[] = [];
    const masked = this.#masker.mask(text, field, (mask) => masks.push(mask));
    return masks.map((mask) => {
      const { kind, value, values, end } = mask;
      const start = masked.lastIndexOf("[REDACTED:", end - 1);
      // A word that is cut may be the end of a secret that only another text gives away.
      const before = masked
        .slice(Math.max(start - AROUND.before, 0), start)
        .replace(start > AROUND.before ? /^[\s\S]*\n|^\S*/ : /^[\s\S]*\n/, "");
      const after = masked
        .slice(end, end + AROUND.after)
        .replace(end + AROUND.after < masked.length ? /\n[\s\S]*|\S*$/ : /\n[\s\S]*/, "");
      const label = field && start === 0 && end === masked.length ? `${this.#masker.mask(field)}: ` : "";
      const line = printable(label + before + masked.slice(start, end) + after)
        .replace(/\s+/g, " ")
        .trim();
      return { kind, values, fingerprint: fingerprintOf(value), isLikely: !onlyLooksRandom(mask), line };
    });
  }

  /** Every string and key of a parsed record. Records of Baton's format come in order, so that a result follows its call. */
  scanJson(value: unknown): FoundSecret[] {
    for (const secret of isJsonObject(value) ? this.#findPrinted(value) : []) this.#masker.learn(secret);
    const found: FoundSecret[] = [];
    const text = (one: string, field?: string): string => {
      for (const secret of this.scan(one, field)) found.push(secret);
      return one;
    };
    mapStrings(value, { text });
    return found;
  }
}
