import {
  type Commit,
  CommitLog,
  changedLines,
  changeReader,
  contentText,
  type Entry,
  type FinishedCall,
  isAgentNote,
  namedChanges,
  promptText,
  relativePath,
  type Session,
  toolOutcome,
  withSubagents,
} from "@baton/session-format";

export interface ChangedFile {
  /** From the session's folder, if it is under that. */
  path: string;
  added: number;
  removed: number;
  edits: number;
  deleted: boolean;
}

export interface Command {
  text: string;
  runs: number;
  /** Of its last run. */
  state: "done" | "failed" | "declined";
}

/** What happened on a session's active branch, subagents included. */
export interface Digest {
  /** `reply` is the last thing that the model said before the next prompt. */
  turns: { prompt: string; reply: string }[];
  files: ChangedFile[];
  /** In the order of their last runs. */
  commands: Command[];
  commits: Commit[];
  /** Why the session's last reply is no conclusion, if it is none. */
  unfinished?: string;
}

export function digestOf(session: Session): Digest {
  const { cwd } = session.header;
  const digest: Digest = { turns: [], files: [], commands: [], commits: [] };
  const files = new Map<string, ChangedFile>();
  const commands = new Map<string, Command>();
  const processes = new Map<string, Command>();
  const log = new CommitLog(cwd);
  const read = changeReader<undefined>();

  function addCall(finished: FinishedCall<undefined>): void {
    const { action, result } = finished;
    log.add(finished);
    for (const { path: given, kind, hunks } of namedChanges(finished)) {
      if (isAgentNote(given, cwd)) continue;
      const path = relativePath(given, cwd);
      const file = files.get(path) ?? { path, added: 0, removed: 0, edits: 0, deleted: false };
      files.set(path, file);
      file.edits++;
      file.deleted = kind === "deletion";
      for (const { before, after } of hunks) {
        file.added += changedLines(after, before).filter(Boolean).length;
        file.removed += changedLines(before, after).filter(Boolean).length;
      }
    }
    const { state, process: id } = toolOutcome(result);
    if (action.kind !== "shell") {
      // How a command that outlived its call ended is told by a later result.
      const running = processes.get(id ?? "");
      if (running && state === "failed") running.state = state;
      return;
    }
    const text = action.command.replace(`cd ${cwd} && `, "").trim();
    const command = { text, runs: (commands.get(text)?.runs ?? 0) + 1, state };
    commands.delete(text);
    commands.set(text, command);
    if (id) processes.set(id, command);
  }

  for (const entry of session.entries(session.path())) {
    addSaid(digest, entry);
    for (const one of withSubagents([entry])) {
      const finished = read(one, undefined);
      if (finished) addCall(finished);
    }
  }
  return { ...digest, commits: log.commits, files: [...files.values()], commands: [...commands.values()] };
}

function addSaid(digest: Digest, entry: Entry): void {
  const prompt = promptText(entry);
  if (prompt !== undefined) {
    digest.turns.push({ prompt: prompt.trim() || "(an image)", reply: "" });
    digest.unfinished = "The last prompt got no reply.";
  }
  if (entry.type !== "message" || entry.message.role !== "assistant") return;
  const { content, stopReason } = entry.message;
  const turn = digest.turns.at(-1);
  if (turn) turn.reply = contentText(content).trim() || turn.reply;
  const stopped = stopReason === "aborted" || content.some(({ type }) => type === "toolCall");
  digest.unfinished =
    stopReason === "error" ? "The session ended on an error." : stopped ? "The session stopped mid-task." : undefined;
}
