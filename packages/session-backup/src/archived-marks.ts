import type { Archive } from "@baton/session-archive";
import type { SessionKey } from "@baton/session-store";

/** A session's marks are stored beside it under this agent, since they change without it and can outlast its file. */
export const MARKS = "baton-marks";

export const marksKey = ({ agent, id }: SessionKey): SessionKey => ({ agent: MARKS, id: `${agent}/${id}` });

/** The latest record of each session's marks, unchecked. */
export async function archivedMarks(archive: Archive): Promise<unknown[]> {
  return (await archive.sessions()).flatMap(({ agent, summary }) => (agent === MARKS ? [summary.marks] : []));
}

export async function backUpMarks(archive: Archive, records: readonly SessionKey[], home: string): Promise<void> {
  const sessions = records.map((record) => {
    const text = JSON.stringify(record);
    const file = {
      name: "marks.json",
      modified: Date.now(),
      stamp: crypto.randomUUID(),
      read: () => [Buffer.from(text)],
    };
    // Of several machines' states, the one with the latest `modified` is current.
    return {
      ...marksKey(record),
      files: [file],
      summarize: () => ({ modified: new Date().toISOString(), marks: record }),
    };
  });
  if (sessions.length > 0) await archive.backUp(sessions, { home });
}
