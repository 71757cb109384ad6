import { type Entry, type Session, sessionName, withHeader } from "@baton/session-format";

/** A session gets its file with its first prompt or shell command; settings alone are not worth one. */
export function startsConversation(entry: Entry): boolean {
  return entry.type === "message" && entry.message.role !== "system";
}

/** xcsh reads a session's name from its header alone, so a header that is being written takes the current name. */
export function titled(session: Session): Session {
  const titleEntryId = session.nodes.findLast(({ type }) => type === "session_info")?.id;
  return withHeader(session, { ...session.header, title: sessionName(session), titleEntryId });
}
