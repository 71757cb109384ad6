import { type SecretOptions, SecretScanner } from "@baton/session-redact";
import { unlessFailing } from "@baton/session-store";
import { asBytes, asText, unescaped } from "./unescape.ts";

/** JSON in JSON in a stored line, and colour codes in that. */
const MOST_LEVELS = 6;
const SHORTEST_DISTINCT = 8;
/** From this length on, a value is replaced inside a longer word too. */
const SHORTEST_IN_WORD = 12;
/** From this length on, any value is distinct, and so is as much of its start where a title has cut it off. */
const LONG = 20;
/** How much of the text around a common value the rules get to see. */
export const CONTEXT = { before: 1500, after: 200 };
/** A session stops working if one of these changes. */
const STRUCTURAL_FIELD = /^(?:type|role|model|cwd|id|uuid|timestamp|version)$|(?:Id|ID|_id|Uuid)$/;
/** What can hide a letter or digit of a value. */
const HIDING = String.raw`\\u00[3-7]|\\u001[bB]|\x1b`;

export interface Secret {
  kind: string;
  /** Its parts, such as a private key's lines. */
  values: string[];
}

/** A stretch of a text, and what is to stand there. */
export interface Span {
  start: number;
  end: number;
  mask: string;
}

/** Where a text stands: as the value of a field, or after other lines. */
export interface Setting {
  field?: string;
  before?: string;
}

interface Spelling {
  kind: string;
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
    for (const { kind, values } of secrets) {
      for (const spelling of new Set(values.flatMap(spellingsOf))) {
        const bytes = asBytes(spelling);
        const head = bytes.slice(0, LONG);
        this.#byHead.set(head, [...(this.#byHead.get(head) ?? []), { kind, bytes, isDistinct: isDistinct(spelling) }]);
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
    return this.inText(text, { field }, level + 1).map(({ start, end, mask }) => ({
      ...stretchOf(start, end),
      mask: JSON.stringify(mask).slice(1, -1),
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
        if (end === undefined || !this.#isSecretHere(spelling, text, start, end, setting)) continue;
        const mask = `[REDACTED:${spelling.kind}]`;
        const isJsonNumber = /^\d+$/.test(spelling.bytes) && /":\s?$/.test(text.slice(Math.max(start - 3, 0), start));
        spans.push({ start, end, mask: isJsonNumber ? `"${mask}"` : mask });
      }
    }
    return spans;
  }

  /** A password such as `postgres` is a word elsewhere, so it goes only where the rules take it for a secret. */
  #isSecretHere(
    { bytes, kind, isDistinct }: Spelling,
    text: string,
    start: number,
    end: number,
    setting: Setting,
  ): boolean {
    const joins = (at: number): boolean => at > 0 && /^[A-Za-z\d]{2}$/.test(text.slice(at - 1, at + 1));
    const followsFlag = /(?:-[a-z]|%[\dA-F]{2})$/.test(text.slice(Math.max(start - 3, 0), start));
    if (bytes.length < SHORTEST_IN_WORD && (joins(end) || (joins(start) && !followsFlag))) return false;
    const isWholeOutput = kind === "secret" && text.trim() === bytes;
    if ((isDistinct || isWholeOutput) && !STRUCTURAL_FIELD.test(setting.field ?? "")) return true;

    const before = ((setting.before ?? "") + text.slice(Math.max(start - CONTEXT.before, 0), start)).slice(
      -CONTEXT.before,
    );
    const after = text.slice(end, end + CONTEXT.after);
    const isFound = (value: string): boolean =>
      this.#rules
        .scan(asText(before + value + after), setting.field)
        .some(({ values }) => values.includes(asText(value)));
    // Of several places, the one that the rules mean is the one where they also find another value.
    return isFound(bytes) && (!(before + after).includes(bytes) || isFound(altered(bytes)));
  }
}

/** Whether a value could hardly stand in a text by chance. */
function isDistinct(value: string): boolean {
  if (value.length >= LONG) return true;
  const isWordLike = /^(?:[A-Z]?[a-z]{2,}|[A-Z]{2,}|[-_./ ])*$/.test(value);
  return value.length >= SHORTEST_DISTINCT && !isWordLike && /[^\d\-_./: ]/.test(value);
}

/** The value, how it reads inside or outside a URL or outside a JSON string, and its base64. */
function spellingsOf(value: string): string[] {
  if (!isDistinct(value)) return value ? [value] : [];
  const converters = [encodeURIComponent, decodeURIComponent, (text: string): string => JSON.parse(`"${text}"`)];
  const converted = converters.flatMap((convert) => unlessFailing(() => convert(value)) ?? []);
  const encoded = [value, `${value}\n`].map((text) => Buffer.from(text).toString("base64"));
  return [value, ...converted.filter(isDistinct), ...encoded];
}

/** Where the value that starts here ends: whole, or cut off as in a title. */
function endOf(value: string, text: string, start: number): number | undefined {
  let length = 0;
  while (length < value.length && value[length] === text[start + length]) length++;
  const end = start + length;
  const isCut = length >= LONG && /^(?:$|\.\.\.|\xe2\x80\xa6)/.test(text.slice(end, end + 3));
  return length === value.length || isCut ? end : undefined;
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
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else result.push(span);
  }
  return result;
}
