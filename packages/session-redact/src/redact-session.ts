import {
  derivedId,
  type EntryNode,
  encodeLine,
  type JsonObject,
  Session,
  type SystemState,
} from "@baton/session-format";
import { type Finding, isPrompt, placeOf } from "./findings.ts";
import { homeShortener } from "./mask/home-folder.ts";
import { mapStrings, type StringVisitor } from "./mask/map-strings.ts";
import { type KnownSecret, Masker } from "./mask/masker.ts";
import { compilePatterns } from "./rules/user-patterns.ts";

export interface RedactOptions {
  /** The live system prompt and tools, to be masked along with the session. */
  system?: SystemState;
  /** The whole session that this one was selected from. Secrets in the parts left out are masked where they recur. */
  selectedFrom?: Session;
  /** The folder to show as `~`, or each of its paths if it is reached through a link. */
  home?: string | readonly string[];
  /** Values to mask wherever they occur; see `secretsInEnv`. */
  knownSecrets?: Iterable<KnownSecret>;
  /** More regular expressions to mask. A group named `secret` narrows the mask to itself. */
  patterns?: readonly (string | RegExp)[];
  /** Report the findings but leave them in. The home folder is still shortened. */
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
  const shortenHome = homeShortener(options.home);
  const findings: Finding[] = [];
  let images = 0;

  const counts = new Map<string, number>();
  const count = (kind: string): void => void counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const counting: StringVisitor = {
    text: (text, field) => shortenHome(masker.mask(text, field, count)),
    image: () => images++,
  };
  const homeOnly: StringVisitor = { text: shortenHome };
  const masking: StringVisitor = options.keepSecrets
    ? homeOnly
    : { text: (text, field) => shortenHome(masker.mask(text, field)) };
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
    const visitor = counts.size > 0 ? masking : homeOnly;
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

function trainedMasker(whole: Session, { system, knownSecrets = [], patterns = [] }: RedactOptions): Masker {
  const masker = new Masker(compilePatterns(patterns));
  const learning: StringVisitor = {
    text(text, field) {
      masker.learnFrom(text, field);
      return text;
    },
  };
  mapStrings([whole.header, system], learning);
  for (const node of whole.nodes) mapStrings(whole.record(node), learning);
  for (const secret of knownSecrets) masker.learn(secret);
  return masker;
}

/** Masks would make ids collide, so an id that has to be masked is replaced by a fresh one. */
function safeIds(session: Session, masking: StringVisitor): Map<string, string> {
  const ids = new Map<string, string>();
  let ordinal = 0;
  for (const { id } of session.nodes) {
    let safe = id;
    if (masking.text(id) !== id) while (session.node(safe)) safe = derivedId("redacted", ordinal++);
    ids.set(id, safe);
  }
  return ids;
}

function links(record: JsonObject, newIds: ReadonlyMap<unknown, string>): JsonObject {
  const linking = LINK_FIELDS.filter((field) => newIds.has(record[field]));
  return Object.fromEntries(linking.map((field) => [field, newIds.get(record[field])]));
}
