import { basename, dirname, join } from "node:path";
import type { Chunks, ImportOptions } from "../reader-input.ts";

/** What the model was sent and said. */
export const HISTORY = "api_conversation_history.json";
/** What the editor showed. */
export const SCREEN = "ui_messages.json";
export const TASK_FILE = /[/\\](?:api_conversation_history|ui_messages)\.json$/;
export const MESSAGES = ".messages.json";

/** A session's own file is named after its folder. The others in there are its subagents'. */
export const leadOf = (path: string): string => join(dirname(path), basename(dirname(path)) + MESSAGES);

export interface FolderOptions extends ImportOptions {
  /** The file of this name in the session's folder, if it is there. */
  beside?: (name: string) => Chunks | undefined;
}
