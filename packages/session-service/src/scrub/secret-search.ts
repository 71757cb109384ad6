import { maskOf, type SecretOptions, SecretScanner } from "@baton/session-redact";
import { asBytes, asText, unescaped } from "./unescape.ts";
import { endOf, isDistinct, LONG, spellingsOf } from "./value-forms.ts";

/** JSON in JSON in a stored line, and colour codes in that. */
const MOST_LEVELS = 6;
/** From this length on, a value is replaced inside a longer word too. */
const SHORTEST_IN_WORD = 12;
/** How much of the text around a common value the rules get to see. */
export const CONTEXT = { before: 1500, after: 200 };
/** A session stops working if one of these changes. */
const STRUCTURAL_FIELD = /^(?:type|role|model|cwd|id|uuid|timestamp|version)$|(?:Id|ID|_id|Uuid)$/;
/** What can hide a letter or digit of a value. */
const HIDING = String.raw`\\u00[3-7]|\\u001[bB]|\x1b`;

export interface Secret {
  fingerprint: string;
  kind: string;
  /** Its parts, such as a private key's lines. */
  values: string[];
}

/** A stretch of a text, and what is to stand there. */
export interface Span {
  start: number;
  end: number;
  mask: string;
  fingerprint: string;
  /** It stays: the value may be a plain word or an id here. */
  isSpared: boolean;
  /** Whether the rules take it for a secret here. */
  isTold(): boolean;
  /** The text around it, unmasked. */
  around(): string;
}

/** Where a text stands: as the value of a field, or after other lines. */
export interface Setting {
  field?: string;
  before?: string;
}

interface Spelling extends Omit<Secret, "values"> {
  bytes: string;
  isDistinct: boolean;
}

/** Finds known values in bytes (as latin1), under any number of JSON escapes. */
export class SecretSearch {
  /** Global. It matches somewhere in every text that holds a value. */
  readonly hint: RegExp;
  readonly #byHead = new Map<string, Spelling[]>();
  readonly #heads: RegExp;
  readonly #rules: SecretScanner;

  constructor(secrets: readonly Secret[], { patterns }: SecretOptions) {
    const anchors = new Set<string>();
    for (const { values, ...secret } of secrets) {
      for (const spelling of new Set(values.flatMap(spellingsOf))) {
        const bytes = asBytes(spelling);
        const head = bytes.slice(0, LONG);
        this.#byHead.set(head, [
          ...(this.#byHead.get(head) ?? []),
          { ...secret, bytes, isDistinct: isDistinct(spelling) },
        ]);
        anchors.add(
          (head.match(/[A-Za-z\d_]+/g) ?? []).reduce((a, b) => (b.length > a.length ? b : a), "") || "[^\\n]",
        );
      }
    }
    const heads = [...this.#byHead.keys()].sort((a, b) => b.length - a.length);
    this.#heads = new RegExp(heads.map((head) => head.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)", "g");
    this.hint = new RegExp([...anchors, HIDING].join("|"), "g");
    this.#rules = new SecretScanner({ patterns });
  }

  mayBeIn(text: string): boolean {
    return text.search(this.hint) !== -1;
  }

  /** In order, and none overlapping. */
  inText(text: string, setting: Setting, level = 0): Span[] {
    return merged([...this.#asWritten(text, setting), ...this.#underEscapes(text, setting, level, false)]);
  }

  /** For what stands between the quotes of a JSON string. No span cuts an escape in two. */
  inString(content: string, setting: Setting): Span[] {
    return this.#underEscapes(content, setting, 0, true);
  }

  #underEscapes(escaped: string, { field }: Setting, level: number, always: boolean): Span[] {
    if (level >= MOST_LEVELS) return [];
    const { text, stretchOf } = unescaped(escaped);
    if (!always && text.length === escaped.length) return [];
    return this.inText(text, { field }, level + 1).map((span) => ({
      ...span,
      ...stretchOf(span.start, span.end),
      mask: JSON.stringify(span.mask).slice(1, -1),
    }));
  }

  #asWritten(text: string, setting: Setting): Span[] {
    const spans: Span[] = [];
    const heads = this.#heads;
    heads.lastIndex = 0;
    for (let match = heads.exec(text); match; match = heads.exec(text)) {
      const start = match.index;
      heads.lastIndex = start + 1;
      // A shorter value may be the start of the one that matched.
      for (const spelling of Array.from(
        match[0],
        (_, at) => this.#byHead.get(text.slice(start, start + at + 1)) ?? [],
      ).flat()) {
        const end = endOf(spelling.bytes, text, start);
        if (end !== undefined && standsAlone(text, start, end))
          spans.push(this.#spanAt(spelling, text, start, end, setting));
      }
    }
    return spans;
  }

  /** A password such as `postgres` is a word elsewhere, so it goes only where the rules take it for a secret. */
  #spanAt(spelling: Spelling, text: string, start: number, end: number, setting: Setting): Span {
    const { bytes, kind, fingerprint } = spelling;
    const isJsonNumber = /^\d+$/.test(bytes) && /":\s?$/.test(text.slice(Math.max(start - 3, 0), start));
    const mask = isJsonNumber ? `"${maskOf(kind)}"` : maskOf(kind);
    const before = ((setting.before ?? "") + text.slice(Math.max(start - CONTEXT.before, 0), start)).slice(
      -CONTEXT.before,
    );
    const after = text.slice(end, end + CONTEXT.after);
    const isWholeOutput = kind === "secret" && text.trim() === bytes;
    const isPlain = (spelling.isDistinct || isWholeOutput) && !STRUCTURAL_FIELD.test(setting.field ?? "");
    const isTold = (): boolean => this.#isTold(before, text.slice(start, end), after, setting.field);
    return {
      start,
      end,
      mask,
      fingerprint,
      isSpared: !isPlain && !isTold(),
      isTold: () => isWholeOutput || isTold(),
      around: () => asText(before + bytes + after),
    };
  }

  #isTold(before: string, bytes: string, after: string, field?: string): boolean {
    const isFound = (value: string): boolean =>
      this.#rules.scan(asText(before + value + after), field).some(({ values }) => values.includes(asText(value)));
    // Of several places, the one that the rules mean is the one where they also find another value.
    return isFound(bytes) && (!(before + after).includes(bytes) || isFound(altered(bytes)));
  }
}

function standsAlone(text: string, start: number, end: number): boolean {
  const joins = (at: number): boolean => at > 0 && /^[A-Za-z\d]{2}$/.test(text.slice(at - 1, at + 1));
  const followsFlag = /(?:-[a-z]|%[\dA-F]{2})$/.test(text.slice(Math.max(start - 3, 0), start));
  return end - start >= SHORTEST_IN_WORD || !(joins(end) || (joins(start) && !followsFlag));
}

/** The same kind of value, with another last letter or digit. */
function altered(value: string): string {
  const next = (last: string): string => String.fromCharCode(last.charCodeAt(0) + (/[zZ9]/.test(last) ? -1 : 1));
  return value.replace(/[A-Za-z\d](?=[^A-Za-z\d]*$)/, next);
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (!last || span.start >= last.end) result.push(span);
    else if (last.isSpared) result[result.length - 1] = span;
    else if (!span.isSpared) {
      // A rule may know it under one level of escapes only.
      const { isTold } = last;
      Object.assign(last, { end: Math.max(last.end, span.end), isTold: () => span.isTold() || isTold() });
    }
  }
  return result;
}
