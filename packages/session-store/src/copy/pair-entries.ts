import { isDeepStrictEqual } from "node:util";
import { type Entry, type EntryNode, promptText, type Session } from "@baton/session-format";

/** How the entries of a copy stand to those of its original. */
export interface Pairing {
  /** For each entry of the copy that the original has too, its id there. */
  twins: Map<string, string>;
  /** Entries of the copy that an earlier conversion made and this one does not. Nothing is lost with them. */
  leftovers: Set<string>;
  /** Whether the original has anything that the copy lacks. */
  originalGrew: boolean;
}

/** For files in Baton's format, where an entry never changes. Undefined if one id names two different entries. */
export function pairById(copy: Session, original: Session): Pairing | undefined {
  const twins = new Map<string, string>();
  for (const node of original.nodes) {
    const twin = copy.node(node.id);
    if (!twin) continue;
    const sameBytes = Buffer.compare(copy.line(twin), original.line(node)) === 0;
    if (!sameBytes && !isDeepStrictEqual(copy.record(twin), original.record(node))) return undefined;
    twins.set(node.id, node.id);
  }
  return { twins, leftovers: new Set(), originalGrew: twins.size < original.nodes.length };
}

/**
 * For a converted transcript, whose entries get other ids and fields as the file grows and its reader improves. Their
 * times and kinds stay. Undefined if a prompt differs.
 */
export function pairByTime(copy: Session, original: Session): Pairing | undefined {
  const sizeThen = copy.header.origin?.size ?? 0;
  const sizeNow = original.header.origin?.size ?? Number.POSITIVE_INFINITY;
  const waiting = new Map<string, { node: EntryNode; prompt: string }[]>();
  const times = new Set<string>();
  for (const node of original.nodes.toReversed()) {
    const entry = original.entry(node);
    const alike = waiting.get(kindOf(entry)) ?? [];
    waiting.set(kindOf(entry), alike);
    alike.push({ node, prompt: promptOf(entry) });
    times.add(entry.timestamp);
  }

  const pairing: Pairing = { twins: new Map(), leftovers: new Set(), originalGrew: false };
  for (const node of copy.nodes) {
    const entry = copy.entry(node);
    const twin = waiting.get(kindOf(entry))?.pop();
    if (twin) {
      // A reader may have learnt to leave out what a harness wraps a prompt in.
      if (!promptOf(entry).includes(twin.prompt) && !twin.prompt.includes(promptOf(entry))) return undefined;
      pairing.twins.set(node.id, twin.node.id);
      // The last reply may have been only begun.
      pairing.originalGrew ||=
        sizeNow > sizeThen && entry.type === "message" && blocksOf(original.entry(twin.node)) > blocksOf(entry);
    } else if (sizeNow >= sizeThen && times.has(entry.timestamp)) pairing.leftovers.add(node.id);
  }
  const isConversation = ({ node }: { node: EntryNode }): boolean => node.type !== "custom";
  pairing.originalGrew ||= sizeNow !== sizeThen && [...waiting.values()].flat().some(isConversation);
  return pairing;
}

function kindOf(entry: Entry): string {
  const message = entry.type === "message" ? entry.message : undefined;
  const detail = message?.role === "toolResult" ? message.toolCallId : "customType" in entry ? entry.customType : "";
  return `${entry.timestamp} ${message?.role ?? entry.type} ${detail}`;
}

const promptOf = (entry: Entry): string => promptText(entry) ?? "";

const blocksOf = (entry: Entry): number =>
  entry.type === "message" && entry.message.role === "assistant" ? entry.message.content.length : 0;
