import {
  derivedId,
  type EntryNode,
  encodeLine,
  type JsonObject,
  Session,
  type SystemState,
  withoutHarnessText,
} from "@baton/session-format";
import { type Finding, isPrompt, placeOf } from "./findings.ts";
import { identityHider, type MaskOptions } from "./mask/identity.ts";
import { mapStrings, type StringVisitor } from "./mask/map-strings.ts";
import { type KnownSecret, Masker } from "./mask/masker.ts";
import { printedSecretFinder } from "./mask/printed-secrets.ts";

export interface RedactorOptions extends MaskOptions {
  /** Report the findings but leave them in. E-mail addresses and the home folder are still hidden. */
  keepSecrets?: boolean;
  /** Leaves e-mail addresses, home folders and logins, for a reader who works with these very paths. */
  keepIdentity?: boolean;
}

export interface Redaction {
  /** A view: it reads entries from its source on demand, and is usable only while that is. */
  session: Session;
  system: SystemState | undefined;
  findings: Finding[];
  /** How many images there are. Nothing in them is scanned. */
  images: number;
}

/** What sessions give away, as plain data: the secrets in them, and the folders that they ran in. */
export interface Giveaways {
  secrets: KnownSecret[];
  folders: string[];
}

const LINK_FIELDS = ["id", "parentId", "targetId", "firstKeptEntryId", "fromId"];

/** Masks what the rules find, and all that the sessions which it has learned from give away. This is best effort. */
export class Redactor {
  readonly #options: RedactorOptions;
  readonly #masker: Masker;
  readonly #folders = new Set<string>();
  #hideIdentity: ((text: string) => string) | undefined;

  constructor(options: RedactorOptions = {}) {
    this.#options = options;
    this.#masker = new Masker(options);
  }

  get giveaways(): Giveaways {
    return { secrets: this.#masker.learned, folders: [...this.#folders] };
  }

  learn({ secrets, folders }: Giveaways): this {
    for (const secret of secrets) this.#masker.learn(secret);
    for (const folder of folders) this.#folders.add(folder);
    this.#hideIdentity = undefined;
    return this;
  }

  /** Reads every string of a session, on every branch, and of the running agent's prompt and tools. */
  learnFrom(session: Session, system?: SystemState): this {
    const findPrinted = printedSecretFinder();
    const learning: StringVisitor = {
      text: (text, field) => {
        this.#masker.learnFrom(text, field);
        return text;
      },
    };
    mapStrings([session.header, system], learning);
    for (const node of session.nodes) {
      const record = session.record(node);
      mapStrings(record, learning);
      for (const secret of findPrinted(record)) this.#masker.learn(secret);
    }
    return this.learn({ secrets: [], folders: [session.header.cwd] });
  }

  /** A single text, without harness text. Mask before cutting a text short: half a secret may not be known for one. */
  text(text: string, field?: string): string {
    this.#masker.learnFrom(text, field);
    const masked = this.#visitors().masking.text(withoutHarnessText(text), field);
    return field || this.#options.keepSecrets ? masked : this.#masker.maskAlone(masked);
  }

  /** Masks every string and key of a session. */
  redact(source: Session, system?: SystemState): Redaction {
    const { masking, identityOnly } = this.#visitors();
    const findings: Finding[] = [];
    let images = 0;

    const counts = new Map<string, number>();
    const count = ({ kind }: KnownSecret): void => void counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const counting: StringVisitor = {
      text: (text, field) => identityOnly.text(this.#masker.mask(text, field, count)),
      image: () => images++,
    };
    function report(where: Pick<Finding, "place" | "entryId">): void {
      for (const [kind, count] of counts) findings.push({ kind, ...where, count });
      counts.clear();
    }

    mapStrings(source.header, counting);
    report({ place: "header" });
    mapStrings(system, counting);
    report({ place: "system prompt" });

    const newIds = safeIds(source, masking);
    const originals = new Map<string, { node: EntryNode; visitor: StringVisitor }>();
    let turn = 0;
    const nodes = source.nodes.map((node): EntryNode => {
      const record = source.record(node);
      const masked = mapStrings(record, counting);
      const id = newIds.get(node.id) as string;
      if (isPrompt(record)) turn++;
      // Most entries hold no secret and need not be scanned again when they are read.
      const visitor = counts.size > 0 ? masking : identityOnly;
      originals.set(id, { node, visitor });
      if (counts.size > 0) report({ place: placeOf(masked, turn), entryId: id });
      const parentId = node.parentId === null ? null : (newIds.get(node.parentId) as string);
      return { id, parentId, type: mapStrings(node.type, visitor, "type"), size: node.size };
    });

    const keepsRest = this.#options.keepIdentity && [...newIds].every(([id, safe]) => id === safe);
    const session = new Session({
      header: mapStrings(source.header, masking),
      nodes,
      problems: source.problems,
      line({ id }) {
        const { node, visitor } = originals.get(id) as { node: EntryNode; visitor: StringVisitor };
        if (keepsRest && visitor === identityOnly) return source.line(node);
        const record = source.record(node);
        return encodeLine({ ...mapStrings(record, visitor), ...links(record, newIds) });
      },
    });
    return { session, system: mapStrings(system, masking), findings, images };
  }

  #visitors(): Record<"masking" | "identityOnly", StringVisitor> {
    const { knownSecrets = [], keepIdentity, keepSecrets } = this.#options;
    if (!this.#hideIdentity) {
      // These come last, so that a kind which a session gives a value is the one in its mask.
      for (const secret of knownSecrets) this.#masker.learn(secret);
      this.#hideIdentity = keepIdentity ? (text) => text : identityHider(this.#options, this.#folders);
    }
    const hide = this.#hideIdentity;
    const identityOnly: StringVisitor = { text: hide };
    const masking: StringVisitor = { text: (text, field) => hide(this.#masker.mask(text, field)) };
    return { masking: keepSecrets ? identityOnly : masking, identityOnly };
  }
}

/** Masks would make ids collide, so an id that has to be masked is replaced by a fresh one. */
function safeIds(session: Session, masking: StringVisitor): Map<string, string> {
  const ids = new Map<string, string>();
  let ordinal = 0;
  for (const { id } of session.nodes) {
    let safe = id;
    if (masking.text(id, "id") !== id) while (session.node(safe)) safe = derivedId("redacted", ordinal++);
    ids.set(id, safe);
  }
  return ids;
}

function links(record: JsonObject, newIds: ReadonlyMap<unknown, string>): JsonObject {
  const linking = LINK_FIELDS.filter((field) => newIds.has(record[field]));
  return Object.fromEntries(linking.map((field) => [field, newIds.get(record[field])]));
}
