import { CUSTOM_TYPES, derivedId, type EntryNode, encodeLine, Session } from "@baton/session-format";
import { type Pairing, pairById, pairByTime } from "./pair-entries.ts";

/** "ahead": only the copy was worked on. "grown": only the original. "diverged": both. */
export type CopyRelation = "same" | "ahead" | "grown" | "diverged";

export interface CopyComparison {
  relation: CopyRelation;
  /** Which of the two was worked on last. */
  newest: "copy" | "original";
  /** All that either holds, with the newest work as the active branch. Usable while both are. */
  merged: Session;
}

/** Choosing a name or a model is no line of work. */
const SETTINGS = new Set(["session_info", "model_change", "thinking_level_change"]);
const REFERENCES = ["parentId", "firstKeptEntryId", "targetId", "fromId"];

/** The one rule for how Baton's copy stands to the session it was made from. Undefined if they are different sessions. */
export function compareCopy(copy: Session, source: { session: Session; path?: string }): CopyComparison | undefined {
  const original = source.session;
  const { origin } = original.header;
  // An export of a converted session names its origin too, but is not that file.
  const isConverted =
    origin && origin.source === copy.header.origin?.source && (source.path ?? origin.path) === origin.path;
  const pairing = isConverted ? pairByTime(copy, original) : pairById(copy, original);
  if (!pairing || (pairing.twins.size === 0 && original.nodes.length > 0)) return undefined;

  const own = copy.nodes.filter(({ id }) => !pairing.twins.has(id) && !pairing.leftovers.has(id));
  const work = own.findLast(({ type }) => !SETTINGS.has(type));
  if (!pairing.originalGrew) {
    const isUntouched = own.length === 0;
    // The original is read by today's reader, which may know more than the one that made the copy.
    return {
      relation: work ? "ahead" : "same",
      newest: isUntouched ? "original" : "copy",
      merged: isUntouched ? original : copy,
    };
  }
  const timeOf = (session: Session, node: EntryNode): number => Date.parse(session.entry(node).timestamp) || 0;
  const newest =
    work && timeOf(copy, work) > timeOf(original, original.nodes.at(-1) as EntryNode) ? "copy" : "original";
  return { relation: work ? "diverged" : "grown", newest, merged: merge(copy, original, own, pairing, newest) };
}

/** The original's entries, then the copy's own, each hanging from the twin of its old parent. */
function merge(
  copy: Session,
  original: Session,
  own: EntryNode[],
  { twins, leftovers }: Pairing,
  newest: string,
): Session {
  let ordinal = 0;
  const freeId = (): string => {
    let id: string;
    do id = derivedId(copy.leafId ?? "", ordinal++);
    while (copy.node(id) || original.node(id));
    return id;
  };
  const ids = new Map<unknown, string | null>(twins);
  for (const { id } of own) ids.set(id, original.node(id) ? freeId() : id);
  for (const id of leftovers) ids.set(id, ids.get(copy.node(id)?.parentId) ?? null);

  const lines = new Map<string, () => Uint8Array>();
  const nodes = own.map((node): EntryNode => {
    const id = ids.get(node.id) as string;
    lines.set(id, () => {
      const record = copy.record(node);
      const moved = REFERENCES.filter((name) => ids.has(record[name]) && ids.get(record[name]) !== record[name]);
      if (moved.length === 0 && id === node.id) return copy.line(node);
      return encodeLine({ ...record, id, ...Object.fromEntries(moved.map((name) => [name, ids.get(record[name])])) });
    });
    return { id, parentId: ids.get(node.parentId) ?? null, type: node.type, size: node.size };
  });
  const leaf = original.nodes.at(-1) as EntryNode;
  if (newest === "original" && nodes.length > 0) {
    const place = { type: "custom", id: freeId(), parentId: leaf.id } as const;
    const line = encodeLine({ ...place, timestamp: original.entry(leaf).timestamp, customType: CUSTOM_TYPES.move });
    lines.set(place.id, () => line);
    nodes.push({ ...place, size: line.length });
  }
  return new Session({
    // The title may now be the original's, which must not outrank a name given in the copy.
    header: { ...copy.header, ...original.header, titleEntryId: undefined, id: copy.header.id, cwd: copy.header.cwd },
    nodes: [...original.nodes, ...nodes],
    problems: original.problems,
    line: (node) => lines.get(node.id)?.() ?? original.line(node),
  });
}
