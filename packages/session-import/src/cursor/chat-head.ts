import type { JsonObject } from "@baton/session-format";

/**
 * The record that starts a chat which was taken from a database. The editor's bubbles or the CLI's messages follow,
 * and then each subagent's chat, which starts with such a record too.
 */
export interface ChatHead extends JsonObject {
  cursorChat: string;
  cwd?: string;
  title?: unknown;
  /** In milliseconds since 1970. */
  created?: unknown;
  updated?: unknown;
  model?: unknown;
  branches?: unknown[];
  /** The editor's `latestConversationSummary`. */
  summary?: unknown;
}
