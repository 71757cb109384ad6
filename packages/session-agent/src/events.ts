import type { Entry, ToolCall } from "@baton/session-format";

/** What the session is busy with. */
export type Activity = "model" | "tool" | "shell" | "compaction" | "retry";

export type AgentEvent =
  /** Part of the reply being streamed. The whole reply follows as an `entry`, unless the request is retried. */
  | { type: "text"; delta: string }
  | { type: "thinking"; delta: string }
  /** Output of `runShell`. */
  | { type: "shell-output"; delta: string }
  | { type: "tool-start"; call: ToolCall }
  | { type: "tool-output"; callId: string; delta: string }
  /** An entry that is now in the log. */
  | { type: "entry"; entry: Entry }
  /** The messages were replaced, because another program had added to the file. */
  | { type: "reloaded" }
  | { type: "notice"; level: "info" | "warning"; message: string }
  /** Undefined once the session is idle. */
  | { type: "activity"; activity: Activity | undefined };

export type Emit = (event: AgentEvent) => void;

export interface PromptResult {
  status: "done" | "aborted" | "failed";
  /** The text of the last reply, as far as it came. */
  reply: string;
  /** The cause and the way out, when the run failed. */
  error?: string;
}
