import {
  counted,
  type Entry,
  type EntryNode,
  type Message,
  messagesOf,
  modelOf,
  recordedTime,
  type Session,
  sessionLabels,
  subagentOf,
} from "@baton/session-format";
import { conversationSections } from "./conversation.ts";
import { readableSections } from "./readable-sections.ts";
import { note, type Section } from "./sections.ts";

/** A whole branch, with what compaction took out of the context. */
export function historySections(session: Session, path: EntryNode[]): Generator<Section> {
  return conversationSections(historyItems(session.entries(path), sessionLabels(session)), readableSections());
}

/** What there is to say of a session before its first message, as name and value. */
export function sessionFacts(session: Session, path: EntryNode[]): [string, string][] {
  const { id, cwd, timestamp, origin } = session.header;
  const elsewhere = session.nodes.length - path.length;
  const facts: [string, string][] = [
    ["Session", id],
    ["Project", cwd],
    ["Started", recordedTime(timestamp) ? timestamp : ""],
    ["Agent", origin?.source ?? ""],
    ["Not shown", elsewhere > 0 ? `${counted(elsewhere, "entry", "entries")} on other branches` : ""],
  ];
  return facts.filter(([, value]) => value);
}

function* historyItems(entries: Iterable<Entry>, labels: Map<string, string>): Generator<Message | Section> {
  for (const entry of entries) {
    yield* messagesOf(entry);
    const model = entry.type === "model_change" && modelOf(entry);
    if (model) yield { title: "", parts: [note(`Model: ${model.provider}/${model.modelId}`)] };
    const label = labels.get(entry.id);
    if (label) yield { title: "", parts: [note(`Label: ${label}`)] };
    const subagent = subagentOf(entry);
    if (!subagent) continue;
    for (const section of conversationSections(historyItems(subagent.entries, new Map()), readableSections())) {
      yield { ...section, title: section.title && `Subagent › ${section.title}` };
    }
  }
}
