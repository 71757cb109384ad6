/** Gives some of a file's bytes again, by their place in it. */
export type Reread = (offset: number, size: number) => Uint8Array;

/**
 * A file's bytes. A chunk may be reused once the next is asked for. With `reread`, which must work for as long as the
 * session is used, a large file's records are not kept in memory.
 */
export type Chunks = (AsyncIterable<Uint8Array> | Iterable<Uint8Array>) & { reread?: Reread };

export interface SubagentFile {
  /** The subagent's id, as the file's name has it. */
  agentId: string;
  chunks: Chunks;
}

export interface ImportOptions {
  /** Noted in `header.origin`. Its name also settles the id of a file that holds several, or none. */
  path?: string;
  /** The size noted in `header.origin`, if not that of the chunks: a compressed file's size on disk. */
  size?: number;
  /** A name kept outside the transcript, given the session's id. It outranks the transcript's own. */
  title?: (sessionId: string) => string | undefined | Promise<string | undefined>;
  /** A name kept outside the transcript, for one that has none of its own. */
  fallbackTitle?: () => string | undefined;
  /** For Gemini CLI: the session's folder, if the place of its file tells it, and all those in which it has run. */
  projectFolders?: () => { own?: string; known: string[] };
  /** For VS Code: the folder of the chat's window if it has one alone, and else the roots of its workspace. */
  workspace?: () => Promise<{ folder?: string; roots: string[] }>;
  /** The session's subagent files. `agentIds` are those that the transcript names; others may be given too. */
  subagents?: (sessionId: string, agentIds: string[]) => AsyncIterable<SubagentFile> | Iterable<SubagentFile>;
  /** The Codex file that a fork or a reverted thread continues. `rolloutId` is the last id in that file's name. */
  rollout?: (rolloutId: string) => Chunks | undefined;
  /** For a path that Claude Code gives in place of a tool's long output: a way to read it, if it is there. */
  toolOutput?: (path: string) => (() => string | undefined) | undefined;
  /** The base64 data of an oh-my-pi blob. `hash` is always 64 hex digits. */
  blob?: (hash: string) => string | undefined;
}
