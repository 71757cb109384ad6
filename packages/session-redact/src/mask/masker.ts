import { createHash, hash } from "node:crypto";
import { printable } from "@baton/session-format";
import { findSecrets } from "../rules/find-secrets.ts";
import { type Hit, valuesOf } from "../rules/hit.ts";
import { SHORTEST } from "../rules/thresholds.ts";
import { compilePatterns, findPatterns } from "../rules/user-patterns.ts";
import { ValueSearch } from "./value-search.ts";

export interface KnownSecret {
  /** Shown in the mask, unless a rule knows the value's kind. */
  kind: string;
  value: string;
  /** Only the value's look gave its kind. */
  isGuess?: boolean;
  /** It is only possibly a secret. */
  isDoubtful?: boolean;
  /** A field's whole value, and too short to look for inside other texts. */
  isShort?: boolean;
}

/** A mask that was put into a text. */
export interface Mask extends KnownSecret {
  /** The value's parts as they stand in the text, such as a private key's lines. */
  values: string[];
  /** Where the mask ends in the masked text. */
  end: number;
}

/** What counts as a secret, beyond the built-in rules. */
export interface SecretOptions {
  /** Values to mask wherever they occur; see `secretsInEnv`. */
  knownSecrets?: Iterable<KnownSecret>;
  /** More regular expressions to mask. A group named `secret` narrows the mask to itself. */
  patterns?: readonly (string | RegExp)[];
  /** Values to leave alone, each written out or as its fingerprint. */
  allowed?: readonly string[];
  /** Leaves alone what is only possibly a secret, and as often an id or test data. */
  onlyLikely?: boolean;
}

/** A shorter value is masked where a rule finds it, but is too common to look for elsewhere. */
const SHORTEST_LEARNED = 6;
const LONGEST_LEARNED = 8192;
/** Past this many values, a text is a list of random words, which the rules find wherever they stand. */
const MOST_LEARNED_TOKENS = 5000;
/** From this length on, recognising a text costs far less than applying the rules to it again. */
const SHORTEST_REMEMBERED = 200;

/** Tells one secret from another without showing it. */
export function fingerprintOf(value: string): string {
  return createHash("sha256").update(value).digest("hex").slice(0, 8);
}

/** What stands in a secret's place. */
export const maskOf = (kind: string): string => `[REDACTED:${kind}]`;

/** Masks what the rules find in a text, and every value that it has learned from other texts. */
export class Masker {
  readonly #patterns: readonly RegExp[];
  readonly #allowed: ReadonlySet<string>;
  readonly #onlyLikely: boolean;
  /** Each value as it was learned, by each of its spellings. */
  readonly #bySpelling = new Map<string, KnownSecret>();
  readonly #short = new Map<string, KnownSecret>();
  /** The hashes of texts in which the rules found nothing. Each text is read once to learn and again to mask. */
  readonly #clean = new Set<string>();
  #search: ValueSearch | undefined;

  constructor({ patterns = [], allowed = [], onlyLikely = false }: SecretOptions) {
    this.#patterns = compilePatterns(patterns);
    this.#allowed = new Set(allowed);
    this.#onlyLikely = onlyLikely;
  }

  get learned(): KnownSecret[] {
    return [...new Set(this.#bySpelling.values()), ...this.#short.values()];
  }

  learnFrom(text: string, field?: string): void {
    for (const reading of readings(text)) {
      for (const hit of this.#withoutAllowed(this.#ruleHits(reading, field), reading)) {
        if (hit.kind === "token" && this.#bySpelling.size > MOST_LEARNED_TOKENS) continue;
        for (const value of valuesOf(hit, reading)) {
          if (value.length < SHORTEST_LEARNED && value === reading.trim())
            this.learn({ kind: hit.kind, value, isShort: true, isDoubtful: hit.isDoubtful });
          // The copy lets go of the whole text, which a slice would keep in memory.
          const fits = value.length >= SHORTEST_LEARNED && value.length <= LONGEST_LEARNED;
          if (fits && this.#isNews(value, hit))
            this.learn({
              kind: hit.kind,
              value: structuredClone(value),
              isGuess: hit.isGuess,
              isDoubtful: hit.isDoubtful,
            });
        }
      }
    }
  }

  learn(secret: KnownSecret): void {
    if (this.#isAllowed(secret.value) || (this.#onlyLikely && secret.isDoubtful)) return;
    if (secret.isShort) return void this.#short.set(secret.value, secret);
    for (const spelling of spellings(secret.value)) {
      if (!spelling || !this.#isNews(spelling, secret)) continue;
      this.#bySpelling.set(spelling, secret);
      this.#search = undefined;
    }
  }

  /** Calls `onMask` once for each mask that it puts in. */
  mask(text: string, field?: string, onMask?: (mask: Mask) => void): string {
    this.#search ??= new ValueSearch(this.#bySpelling);
    for (const reading of readings(text)) {
      const hits = this.#withoutAllowed(this.#ruleHits(reading, field).concat(this.#search.find(reading)), reading);
      if (hits.length === 0) continue;
      let masked = "";
      let done = 0;
      for (const [at, hit] of hits.sort((a, b) => a.start - b.start).entries()) {
        if (hit.start >= done) {
          const values = valuesOf(hit, reading);
          const value = values.join("");
          const kind = (hit.isGuess && this.#bySpelling.get(value)?.kind) || hit.kind;
          masked += reading.slice(done, hit.start) + maskOf(kind);
          onMask?.({ kind, value, values, isDoubtful: isDoubtfulAt(hits, at), end: masked.length });
        }
        done = Math.max(done, hit.end);
      }
      return masked + reading.slice(done);
    }
    return text;
  }

  /** For a text that may be a field's value, without the name that says what it is. */
  maskAlone(text: string): string {
    const short = this.#short.get(text.trim());
    return short ? maskOf(short.kind) : text;
  }

  #isNews(value: string, { isGuess, isDoubtful }: Pick<Hit, "isGuess" | "isDoubtful">): boolean {
    const known = this.#bySpelling.get(value);
    return (
      !known ||
      (!isDoubtful && !!known.isDoubtful) ||
      (!isGuess && !!known.isGuess && (!isDoubtful || !!known.isDoubtful))
    );
  }

  #ruleHits(text: string, field = ""): Hit[] {
    const digest = text.length >= SHORTEST_REMEMBERED && hash("sha1", text, "base64") + field;
    if (digest && this.#clean.has(digest)) return [];
    const found = findSecrets(text, field).filter((hit) => !(this.#onlyLikely && hit.isDoubtful));
    const hits = this.#patterns.length === 0 ? found : [...found, ...findPatterns(text, this.#patterns)];
    if (digest && hits.length === 0) this.#clean.add(digest);
    return hits;
  }

  /** Another rule may have found a part of an allowed value, which then goes too. */
  #withoutAllowed(hits: Hit[], text: string): Hit[] {
    if (this.#allowed.size === 0) return hits;
    let allowedEnd = 0;
    const longestFirst = hits.toSorted((a, b) => a.start - b.start || b.end - a.end);
    const dropped = new Set(
      longestFirst.filter((hit) => {
        const isAllowed =
          this.#allowed.has(text.slice(hit.start, hit.end)) || this.#isAllowed(valuesOf(hit, text).join(""));
        if (isAllowed) allowedEnd = Math.max(allowedEnd, hit.end);
        return hit.end <= allowedEnd;
      }),
    );
    return hits.filter((hit) => !dropped.has(hit));
  }

  #isAllowed(value: string): boolean {
    return this.#allowed.has(value) || this.#allowed.has(fingerprintOf(value));
  }
}

/** Several rules can find one value, and one that is sure is enough. The hits are in order. */
function isDoubtfulAt(hits: readonly Hit[], first: number): boolean {
  const { end } = hits[first] as Hit;
  for (let at = first; (hits[at]?.start ?? end) < end; at++) if (!hits[at]?.isDoubtful) return false;
  return true;
}

/** Colour codes can split a secret, as `grep --color` does. Text that holds both loses its colours. */
function readings(text: string): string[] {
  return text.includes("\x1b") ? [printable(text), text] : [text];
}

/** The value, and how it reads in base64, and inside or outside a JSON string or a URL. */
function spellings(value: string): string[] {
  // A longer value is found by decoding.
  const encoded = value.length >= SHORTEST_LEARNED && value.length < SHORTEST.token ? [value, `${value}\n`] : [];
  const all = [value, ...encoded.map((text) => Buffer.from(text).toString("base64"))];
  if (/^[\w.-]*$/.test(value)) return all;
  all.push(JSON.stringify(value).slice(1, -1), value.normalize());
  for (const convert of [encodeURIComponent, decodeURIComponent, (text: string) => JSON.parse(`"${text}"`)]) {
    try {
      const spelling: string = convert(value);
      if (spelling.length >= SHORTEST_LEARNED) all.push(spelling);
    } catch {
      // The value has no such spelling.
    }
  }
  return all;
}
