import { isJsonObject } from "@baton/session-format";
import { contentOf, packed, type StorageRules } from "@baton/session-import";
import { lineBlocks } from "../secrets/line-blocks.ts";
import { parseJson } from "../secrets/scan-bytes.ts";
import { CONTEXT, type SecretSearch, type Setting, type Span } from "./secret-search.ts";
import { asBytes, asText } from "./unescape.ts";

/** A string, with the colon after it if it is a key, or a number. */
const JSON_TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?|-?\d[\d.eE+-]*/g;
/** Around a line's JSON: the commas and line break that a document or a log puts there. */
const LINE_PARTS = /^([\s,]*)(.*[^\s,])?([\s,]*)$/s;
const SHORT_MASK = "[REDACTED]";

type Bytes = AsyncIterable<Uint8Array>;

/** Replaces secrets in one agent's bytes, and leaves every other byte as it is. */
export class Scrubber {
  /** How many stretches it has replaced. */
  count = 0;
  readonly #search: SecretSearch;
  readonly #rules: StorageRules;
  readonly #onSpan?: (span: Span) => void;

  /** `onSpan` hears of the spared stretches too. */
  constructor(search: SecretSearch, rules: StorageRules = {}, onSpan?: (span: Span) => void) {
    this.#onSpan = onSpan;
    this.#search = search;
    this.#rules = rules;
  }

  /** A whole file, compressed as it was. */
  async *file(stored: Bytes, name: string): Bytes {
    const { compression, content } = await contentOf(stored, name);
    yield* packed(this.#blocks(content), compression);
  }

  /** How many stretches `file` would replace. */
  async countIn(stored: Bytes, name: string): Promise<number> {
    const before = this.count;
    for await (const block of lineBlocks((await contentOf(stored, name)).content)) this.lines(block);
    return this.count - before;
  }

  /** Whole lines, or a database's cell in the column `field`. Undefined if nothing changes. */
  lines(bytes: Buffer, field?: string): Buffer | undefined {
    const text = bytes.toString("latin1");
    const hint = new RegExp(this.#search.hint);
    const parts: string[] = [];
    let done = 0;
    for (let match = hint.exec(text); match; match = hint.exec(text)) {
      const start = text.lastIndexOf("\n", match.index) + 1;
      const end = text.indexOf("\n", match.index) + 1 || text.length;
      hint.lastIndex = end;
      const line = text.slice(start, end);
      const scrubbed = this.#line(line, { field, before: text.slice(Math.max(start - CONTEXT.before, 0), start) });
      if (scrubbed === line) continue;
      parts.push(text.slice(done, start), scrubbed);
      done = end;
    }
    return parts.length > 0 ? Buffer.from(parts.join("") + text.slice(done), "latin1") : undefined;
  }

  async *#blocks(content: Bytes): Bytes {
    for await (const block of lineBlocks(content)) yield this.lines(block) ?? block;
  }

  #line(line: string, setting: Setting): string {
    const [, lead = "", json = "", trail = ""] = LINE_PARTS.exec(line) ?? [];
    const record = jsonIn(json);
    const found = record === undefined ? this.#search.inText(line, setting) : this.#inJson(json);
    for (const span of found) this.#onSpan?.(span);
    const spans = found.filter(({ isSpared }) => !isSpared);
    if (spans.length === 0) return line;
    this.count += spans.length;
    // In a binary file the offsets of what follows may count.
    if (record === undefined) return replaced(line, line.includes("\0") ? spans.map(sameLength) : spans);

    const keepsLength = isJsonObject(record) && this.#rules.keepsLength?.(record);
    const scrubbed = replaced(json, spans);
    const fitted = keepsLength && scrubbed.length > json.length ? replaced(json, spans.map(noLonger)) : scrubbed;
    const changed = jsonIn(fitted);
    if (changed === undefined) throw new Error("replacing the secret would break a line's JSON");
    const unsigned = json.startsWith("{") ? this.#unsigned(record, changed) : changed;
    const result = unsigned === changed ? fitted : asBytes(JSON.stringify(unsigned));
    return lead + (keepsLength ? result.padEnd(json.length) : result) + trail;
  }

  #inJson(json: string): Span[] {
    const spans: Span[] = [];
    let key: string | undefined;
    let previous = "";
    for (const { 0: token, 1: content, 2: colon, index } of json.matchAll(JSON_TOKEN)) {
      // A value can also be named by the string before it: `{"name": …, "value": …}`, or a flag in a list.
      const isNamedBefore = /^value$/i.test(key ?? "") || /^--[\w-]+$/.test(previous);
      const field = colon ? undefined : isNamedBefore ? previous : key;
      if (colon) key = content;
      else previous = content ?? "";
      if (!this.#search.mayBeIn(token)) continue;
      if (content !== undefined) {
        for (const span of this.#search.inString(content, { field }))
          spans.push({ ...span, start: index + 1 + span.start, end: index + 1 + span.end });
      } else {
        const [span] = this.#search.inText(token, { field });
        if (span) spans.push({ ...span, start: index, end: index + token.length, mask: `"${span.mask}"` });
      }
    }
    return spans;
  }

  /** `after` itself, unless the text of a signed block has changed. */
  #unsigned(before: unknown, after: unknown): unknown {
    if (typeof after !== "object" || !after || !this.#rules.withoutSignature) return after;
    const old = Object.values(before as object);
    const entries = Object.entries(after);
    const isTextChanged = entries.some(([, value], at) => typeof value === "string" && value !== old[at]);
    const unsigned = isTextChanged && isJsonObject(after) ? this.#rules.withoutSignature(after) : undefined;
    if (unsigned) return unsigned;
    const values = entries.map(([, value], at) => this.#unsigned(old[at] ?? {}, value));
    if (values.every((value, at) => value === entries[at]?.[1])) return after;
    return Array.isArray(after) ? values : Object.fromEntries(entries.map(([key], at) => [key, values[at]]));
  }
}

/** A record, or one line of an indented document. */
function jsonIn(bytes: string): unknown {
  if (!/^["[{]/.test(bytes)) return undefined;
  const text = asText(bytes);
  return parseJson(text) ?? (text.startsWith('"') ? parseJson(`{${text}}`) : undefined);
}

function replaced(text: string, spans: readonly Span[]): string {
  const parts = spans.map(({ start, mask }, at) => text.slice(spans[at - 1]?.end ?? 0, start) + mask);
  return parts.join("") + text.slice(spans.at(-1)?.end ?? 0);
}

function noLonger(span: Span): Span {
  const room = span.end - span.start;
  // A number can only become another number.
  const shortest = span.mask.endsWith('"') ? "0" : SHORT_MASK.length <= room ? SHORT_MASK : "*".repeat(room);
  return span.mask.length <= room ? span : { ...span, mask: shortest };
}

const sameLength = (span: Span): Span => ({ ...span, mask: noLonger(span).mask.padEnd(span.end - span.start, "*") });
