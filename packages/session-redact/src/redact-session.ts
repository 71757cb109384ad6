import {
  derivedId,
  type EntryNode,
  encodeLine,
  type JsonObject,
  Session,
  type SystemState,
} from "@baton/session-format";
import { type Finding, isPrompt, placeOf } from "./findings.ts";
import { identityHider, type MaskOptions } from "./mask/identity.ts";
import { mapStrings, type StringVisitor } from "./mask/map-strings.ts";
import { type KnownSecret, Masker } from "./mask/masker.ts";
import { printedSecretFinder } from "./mask/printed-secrets.ts";

export interface RedactOptions extends MaskOptions {
  /** The live system prompt and tools, to be masked along with the session. */
  system?: SystemState;
  /** The whole session that this one was selected from. Secrets in the parts left out are masked where they recur. */
  selectedFrom?: Session;
  /** Report the findings but leave them in. E-mail addresses and the home folder are still hidden. */
  keepSecrets?: boolean;
}

export interface Redaction {
  /** A view: it reads entries from its source on demand, and is usable only while that is. */
  session: Session;
  system: SystemState | undefined;
  findings: Finding[];
  /** How many images there are. Nothing in them is scanned. */
  images: number;
}

const LINK_FIELDS = ["id", "parentId", "targetId", "firstKeptEntryId", "fromId"];

/** Masks secrets in every string and key of a session. This is best effort: it finds what its rules describe. */
export function redactSession(source: Session, options: RedactOptions = {}): Redaction {
  const masker = trainedMasker(options.selectedFrom ?? source, options);
  const hideIdentity = identityHider(options, source.header.cwd);
  const findings: Finding[] = [];
  let images = 0;

  const counts = new Map<string, number>();
  const count = ({ kind }: KnownSecret): void => void counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const counting: StringVisitor = {
    text: (text, field) => hideIdentity(masker.mask(text, field, count)),
    image: () => images++,
  };
  const identityOnly: StringVisitor = { text: hideIdentity };
  const masking: StringVisitor = options.keepSecrets
    ? identityOnly
    : { text: (text, field) => hideIdentity(masker.mask(text, field)) };
  function report(where: Pick<Finding, "place" | "entryId">): void {
    for (const [kind, count] of counts) findings.push({ kind, ...where, count });
    counts.clear();
  }

  mapStrings(source.header, counting);
  report({ place: "header" });
  mapStrings(options.system, counting);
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

  const session = new Session({
    header: mapStrings(source.header, masking),
    nodes,
    problems: source.problems,
    line({ id }) {
      const { node, visitor } = originals.get(id) as { node: EntryNode; visitor: StringVisitor };
      const record = source.record(node);
      return encodeLine({ ...mapStrings(record, visitor), ...links(record, newIds) });
    },
  });
  return { session, system: mapStrings(options.system, masking), findings, images };
}

function trainedMasker(whole: Session, options: RedactOptions): Masker {
  const masker = new Masker(options);
  const findPrinted = printedSecretFinder();
  const learning: StringVisitor = {
    text(text, field) {
      masker.learnFrom(text, field);
      return text;
    },
  };
  mapStrings([whole.header, options.system], learning);
  for (const node of whole.nodes) {
    const record = whole.record(node);
    mapStrings(record, learning);
    for (const secret of findPrinted(record)) masker.learn(secret);
  }
  for (const secret of options.knownSecrets ?? []) masker.learn(secret);
  return masker;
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
