import { derivedId } from "../derived-id.ts";
import { SessionFormatError } from "../errors.ts";
import { decodeLine, encodeLine, encodeText, isJsonObject, type JsonObject } from "../json-line.ts";
import type { Problem, ProblemKind } from "../problem.ts";
import { KNOWN_ENTRY_TYPES } from "../schema/entry.ts";
import { FORMAT_VERSION, headerSchema, type SessionHeader } from "../schema/header.ts";
import { type EntryNode, Session } from "../session.ts";
import { type Line, LineSplitter } from "./line-splitter.ts";
import { linkSlots, type Slot } from "./linker.ts";
import { migrateHeader, migrateRecord, needsMigration, REFERRING_TYPES } from "./migrate.ts";
import { salvageLine } from "./salvage.ts";
import { SoundRun } from "./sound-run.ts";
import { usualStart } from "./usual-start.ts";

export interface ScanOptions {
  /**
   * Takes a line's place in the tree from its first bytes instead of parsing it, which is several times faster.
   * Damage inside such a line goes unreported, and reading that entry throws `unreadable-entry`.
   */
  skim?: boolean;
  /** Stands in for a damaged header, which is otherwise an error. */
  fallbackHeader?: SessionHeader;
}

export interface ScanResult {
  session: Session;
  /** The format version on disk. `session.header.version` is always the current one. */
  storedVersion: number;
  /** Set if from this offset to its end the input is the entries' lines, each with one LF, and can be copied as it is. */
  verbatimFrom: number | undefined;
}

/** With this many lines read and no sign of a session, the rest is not worth reading. */
const PATIENCE_LINES = 200;

/** Reads a session from chunks of bytes and keeps only where each entry is. Every readable entry is kept. */
export class SessionScanner {
  readonly #options: ScanOptions;
  readonly #splitter = new LineSplitter((line) => this.#readLine(line));
  /** Holds the entries until one needs a repair. From then on all are in `#slots`. */
  #run: SoundRun | undefined = new SoundRun();
  #slots: Slot[] = [];
  readonly #damage: { kind: ProblemKind; line: number; message: string; nextSlot: number }[] = [];
  #header: SessionHeader | undefined;
  #ordinal = 0;
  #size = 0;
  #allEndInLf = true;
  #looksLikeSession = false;
  /** Whether some record is a chat message, in whatever format. */
  #holdsChat = false;
  /** Whether the file opens with a whole record that is neither a header nor an entry: another program's header. */
  #opensAsAnother = false;
  #firstBytes: number[] | undefined;

  constructor(options: ScanOptions = {}) {
    this.#options = options;
  }

  /** The header as stored, once its line has been pushed. */
  get header(): SessionHeader | undefined {
    return this.#header;
  }

  /** The caller may reuse `chunk` afterwards. */
  push(chunk: Uint8Array): void {
    this.#size += chunk.length;
    this.#splitter.push(chunk);
  }

  /** `read` gives back bytes of the input, now and for as long as the session is used. */
  finish(read: (offset: number, size: number) => Uint8Array): ScanResult {
    this.#splitter.end();
    const header = this.#header ?? this.#replacementHeader();
    const run = this.#run;
    if (run && this.#damage.length === 0) {
      const verbatimFrom = this.#allEndInLf ? run.startIfEndsAt(this.#size) : undefined;
      const session = new Session({
        header: migrateHeader(header),
        nodes: run.nodes,
        line: (node) => run.line(node, read),
      });
      return { session, storedVersion: header.version, verbatimFrom };
    }
    const slots = this.#endRun();
    const links = linkSlots(slots);
    const file = { version: this.#header?.version ?? 1, slots, links };
    const relinked = links.problems.length > 0;

    const nodes = slots.map(
      ({ id, parent, type, size }) => ({ id, parentId: parent?.id ?? null, type, size }) as EntryNode,
    );
    const line = (node: EntryNode): Uint8Array => {
      const slot = links.byId.get(node.id) as Slot;
      const stored = read(slot.offset, slot.size);
      const mayDiffer = relinked && (REFERRING_TYPES.has(slot.type) || slot.namedParent !== node.parentId);
      if (!slot.rewritten && !mayDiffer) return stored;
      const record = decodeLine(stored);
      return record ? encodeLine(migrateRecord(record, slot, file)) : stored;
    };

    const problems = [
      ...this.#damage.map(({ nextSlot, ...problem }): Problem => {
        const next = slots[nextSlot];
        return next ? { ...problem, entryId: next.id } : problem;
      }),
      ...links.problems,
    ].sort((a, b) => a.line - b.line);
    const session = new Session({ header: migrateHeader(header), nodes, problems, line });
    const verbatim = problems.length === 0 && this.#allEndInLf && areBackToBack(slots, this.#size);
    return { session, storedVersion: header.version, verbatimFrom: verbatim ? slots[0]?.offset : undefined };
  }

  #readLine(line: Line): void {
    this.#firstBytes ??= [...line.bytes.subarray(0, 2)];
    this.#allEndInLf &&= line.ended;
    if (!this.#skim(line)) {
      const record = decodeLine(line.bytes, line.number);
      if (record && !this.#header) this.#noteFormat(record);
      if (record && isRecord(record)) this.#readRecord(record, line, 0, line.bytes.length);
      else this.#salvage(line);
    }
    if (!this.#looksLikeSession && this.#ordinal > PATIENCE_LINES) throw this.#notASession();
  }

  #noteFormat(record: JsonObject): void {
    this.#holdsChat ||= [record, record.message].some((part) => isJsonObject(part) && typeof part.role === "string");
    const isOurs = record.type === "session" || "parentId" in record || KNOWN_ENTRY_TYPES.has(record.type as string);
    this.#opensAsAnother ||= this.#ordinal === 0 && typeof record.type === "string" && !isOurs;
  }

  #skim({ bytes, offset, number, ended }: Line): boolean {
    if (!this.#options.skim || this.#header?.version !== FORMAT_VERSION || !ended) return false;
    const place = bytes[bytes.length - 1] === 0x7d && usualStart(bytes, (this.#run?.nodes ?? this.#slots).at(-1)?.id);
    if (!place || place.type === "session") return false;
    this.#addSlot(place.type, place.id, place.parentId, offset, bytes.length, number, false);
    return true;
  }

  #salvage(line: Line): void {
    this.#allEndInLf = false;
    const pieces = salvageLine(line, (record) => this.#isTopLevel(record));
    for (const [index, { record, start, end }] of pieces.entries()) {
      if (record) {
        // A lone carriage return between two records is an old Mac line end, not damage.
        const fused = pieces[index - 1]?.record && line.bytes[start - 1] !== 0x0d;
        if (fused) this.#report("fused-line", line, "holds more than one entry; all are kept");
        this.#readRecord(record, line, start, end);
        continue;
      }
      this.#ordinal++;
      if (!line.ended && index === pieces.length - 1)
        this.#report("torn-line", line, "torn by a write that never ended");
      else if (pieces.length > 1) this.#report("unreadable-line", line, "partly unreadable; whole entries are kept");
      else this.#report("unreadable-line", line, "unreadable");
    }
  }

  #isTopLevel(record: JsonObject): boolean {
    if (record.type === "session") return isRecord(record);
    if (typeof record.type !== "string") return false;
    const linked = typeof record.id === "string" && "parentId" in record;
    return linked || ((this.#header?.version ?? 1) === 1 && typeof record.timestamp === "string");
  }

  #readRecord(record: JsonObject, line: Line, start: number, end: number): void {
    if (record.type === "session") {
      this.#readHeader(record, line);
      return;
    }
    this.#looksLikeSession ||= looksLikeEntry(record);
    // A header that is missing altogether still held the first rank.
    this.#ordinal ||= 1;
    const { id, parentId } = record;
    const version = this.#header?.version ?? 1;
    const namedParent = typeof parentId === "string" || parentId === null ? parentId : undefined;
    const hasId = typeof id === "string" && id !== "";
    if (!hasId && version > 1) this.#report("missing-id", line, "no id; attached to the entry above");
    const entryId = hasId ? id : derivedId(this.#header?.id ?? "", this.#ordinal);
    const rewritten = !hasId || namedParent === undefined || needsMigration(record, version);
    this.#addSlot(
      record.type as string,
      entryId,
      namedParent,
      line.offset + start,
      end - start,
      line.number,
      rewritten,
    );
  }

  #readHeader(record: JsonObject, line: Line): void {
    if (this.#header || (this.#count > 0 && this.#looksLikeSession)) {
      this.#report("extra-header", line, "a second session header; the first one counts");
      return;
    }
    if (this.#count > 0) throw this.#notASession();
    this.#header = headerSchema.parse(record);
    this.#looksLikeSession = true;
    this.#ordinal = 1;
    if (this.#header.version > FORMAT_VERSION) {
      const message = `format version ${this.#header.version} is newer than this Baton knows (${FORMAT_VERSION})`;
      this.#report("newer-version", line, message);
    }
  }

  #addSlot(
    type: string,
    id: string,
    namedParent: Slot["namedParent"],
    offset: number,
    size: number,
    line: number,
    rewritten: boolean,
  ): void {
    const ordinal = this.#ordinal++;
    const slot = { id, namedParent, parent: undefined, type, offset, size, line, ordinal, rewritten };
    if (!this.#run?.take(slot)) this.#endRun().push(slot);
  }

  get #count(): number {
    return (this.#run?.nodes ?? this.#slots).length;
  }

  #endRun(): Slot[] {
    if (this.#run) this.#slots = this.#run.slots();
    this.#run = undefined;
    return this.#slots;
  }

  #report(kind: ProblemKind, line: Line, message: string): void {
    const last = this.#damage.at(-1);
    if (last?.line === line.number && last.kind === kind) return;
    this.#damage.push({ kind, line: line.number, message, nextSlot: this.#count });
  }

  #replacementHeader(): SessionHeader {
    if (!this.#firstBytes) throw new SessionFormatError("empty", "The file is empty");
    if (!this.#looksLikeSession || this.#opensAsAnother) throw this.#notASession();
    const { fallbackHeader } = this.#options;
    if (!fallbackHeader) {
      const message = `The session header on line 1 is damaged or missing; ${this.#count} entries are readable`;
      throw new SessionFormatError("damaged-header", message);
    }
    if (this.#damage[0]?.nextSlot === 0 && this.#damage[0].kind === "unreadable-line") this.#damage.shift();
    this.#damage.unshift({ kind: "damaged-header", line: 1, message: "the header is damaged or missing", nextSlot: 0 });
    return fallbackHeader;
  }

  #notASession(): SessionFormatError {
    const why = this.#holdsChat
      ? "it is the transcript of an agent that Baton does not know"
      : whyNotASession(this.#firstBytes ?? []);
    return new SessionFormatError("not-a-session", `Not a session file: ${why}`);
  }
}

/** A session from bytes or text that are already in memory. */
export function parseSession(input: Uint8Array | string, options?: ScanOptions): Session {
  const bytes = typeof input === "string" ? encodeText(input) : input;
  const scanner = new SessionScanner(options);
  scanner.push(bytes);
  return scanner.finish((offset, size) => bytes.subarray(offset, offset + size)).session;
}

function areBackToBack(slots: readonly Slot[], inputSize: number): boolean {
  return slots.every(
    (slot, at) => !slot.rewritten && slot.offset + slot.size + 1 === (slots[at + 1]?.offset ?? inputSize),
  );
}

function isRecord(record: JsonObject): boolean {
  return typeof record.type === "string" && (record.type !== "session" || typeof record.id === "string");
}

function looksLikeEntry(record: JsonObject): boolean {
  if (record.type === "message") return isJsonObject(record.message) && typeof record.message.role === "string";
  return KNOWN_ENTRY_TYPES.has(record.type as string) && "parentId" in record;
}

function whyNotASession([first, second]: number[]): string {
  if ((first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff)) {
    return "it is saved as UTF-16; save it as UTF-8";
  }
  if (first === 0x7b && second === undefined) return "its JSON is spread over lines; `jq -c .` puts each record on one";
  if (first === 0x5b && (second === 0x7b || second === undefined))
    return "it is a JSON array; `jq -c '.[]'` makes lines of it";
  return "it has no session header";
}
