import { printable } from "./printable.ts";
import { contentText } from "./schema/content.ts";
import type { Entry, EntryOf } from "./schema/entry.ts";
import type { Session } from "./session.ts";

const TITLE_LENGTH = 100;

/** What the user typed, if the entry is a prompt. Each prompt starts a turn. */
export function promptText(entry: Entry): string | undefined {
  return entry.type === "message" && entry.message.role === "user" ? contentText(entry.message.content) : undefined;
}

/** The name given to the session, in either dialect. An empty name clears an earlier one. */
export function sessionName(session: Session): string | undefined {
  const last = session.nodes.findLast((node) => node.type === "session_info");
  const name =
    last && last.id !== session.header.titleEntryId
      ? (session.entry(last) as EntryOf<"session_info">).name
      : session.header.title;
  return name?.trim() || undefined;
}

/** The current label of each labelled entry, by its id. */
export function sessionLabels(session: Session): Map<string, string> {
  const labels = new Map<string, string>();
  for (const entry of session.entries(session.nodes.filter((node) => node.type === "label"))) {
    if (entry.type !== "label") continue;
    if (entry.label) labels.set(entry.targetId, entry.label);
    else labels.delete(entry.targetId);
  }
  return labels;
}

/** Any text cut to the one printable line that a title may take. */
export function shortTitle(text: string): string {
  const characters = [
    ...printable(text.slice(0, TITLE_LENGTH * 8))
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return characters.length > TITLE_LENGTH ? `${characters.slice(0, TITLE_LENGTH - 1).join("")}…` : characters.join("");
}
