import { type Note, type NoteTask, writeNote } from "@baton/session-catalog";
import { handoffOf, type Session, sessionName, shortTitle, titleOf } from "@baton/session-format";
import type { SessionSource } from "@baton/session-import";
import { type Giveaways, type MaskOptions, Redactor, selectShareable } from "@baton/session-redact";

/** Enough of a prompt to tell a secret that its title would cut in two. */
const TITLE_TEXT_KEPT = 4000;

/** What one stored session gives away. The index keeps it, so that an answer about many need not read them all. */
export interface GiveawayNote extends Giveaways {
  copiedFrom: string[];
  /** Its title as a list has it, and the text from which a share would take one. */
  title?: { listed: string; shareable: string; isSettled: boolean };
}

/** The work on one file, as data that can cross to another thread. */
export interface GiveawayTask extends NoteTask<GiveawayNote> {
  rules: Pick<MaskOptions, "patterns" | "allowed">;
}

export function noteGiveaways(task: GiveawayTask, sources?: readonly SessionSource[]): Promise<Note<GiveawayNote>> {
  const write = (session: Session, earlier?: GiveawayNote): GiveawayNote | undefined => {
    if (earlier && mayChangeTitle(session, earlier)) return undefined;
    const redactor = new Redactor(task.rules);
    if (earlier) redactor.learn(earlier);
    return {
      ...redactor.learnFrom(session).giveaways,
      copiedFrom: [...new Set([...(earlier?.copiedFrom ?? []), ...copiedFrom(session)])],
      title: earlier ? earlier.title : titlesOf(session),
    };
  };
  return writeNote(task, write, sources);
}

/** The ids, or paths, of the sessions that a fork or a hand-off took this one's first turns from. */
export function copiedFrom(session: Session): string[] {
  const messages = session.entries(session.nodes.filter(({ type }) => type === "custom_message"));
  const handoffs = Array.from(messages, (entry) => handoffOf(entry)?.id);
  return [session.header.parentSession, ...handoffs].filter((name): name is string => !!name);
}

function titlesOf(session: Session): GiveawayNote["title"] {
  const { text, isSettled = sessionName(session) !== undefined } = titleOf(session);
  const listed = text && shortTitle(text);
  const shareable = titleOf(selectShareable(session, { allBranches: true })).text ?? "";
  return listed ? { listed, shareable: shareable.slice(0, TITLE_TEXT_KEPT), isSettled } : undefined;
}

const mayChangeTitle = (appended: Session, { title }: GiveawayNote): boolean =>
  !title?.isSettled || appended.nodes.some(({ type }) => type === "session_info" || type === "context_edit");
