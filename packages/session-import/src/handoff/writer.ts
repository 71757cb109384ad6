import type { ImageBlock, JsonObject, TextBlock, Todo } from "@baton/session-format";
import type { Places } from "../places.ts";

export type Input = TextBlock | ImageBlock;

export interface Replacement {
  oldText: string;
  newText: string;
}

/** What a call did, in no agent's terms. */
export type Action =
  | { kind: "shell"; command: string }
  | { kind: "read"; path: string; firstLine?: number; lines?: number }
  | { kind: "write"; path: string; content: string }
  | { kind: "edit"; path: string; replacements: Replacement[]; everywhere?: boolean }
  | { kind: "plan"; todos: Todo[] };

export type ActionOf<Kind extends Action["kind"]> = Extract<Action, { kind: Kind }>;

export interface NativeCall {
  name: string;
  args: JsonObject;
}

/** An agent's own tool for each kind of action. An action with no tool is handed over as text. */
export type Tools = { [Kind in Action["kind"]]?: (action: ActionOf<Kind>) => NativeCall } & {
  /** Set if the edit tool takes only one replacement. An edit with more becomes several calls. */
  oneReplacementPerEdit?: boolean;
};

export interface Call extends NativeCall {
  id: string;
  action: Action;
  /** Never empty, and all text if the call failed. */
  output: Input[];
  failed: boolean;
  exitCode?: number;
}

/** One message to write. `context` goes to the model in the user's role, but nobody typed it. */
export type Part =
  | { kind: "prompt" | "context"; content: Input[] }
  /** Has text, calls or both. */
  | { kind: "reply"; text: string; calls: Call[] };

export interface WriteRequest {
  title: string;
  /** The real path of the folder that the session goes on in. */
  cwd: string;
  /** A history that providers accept. The last part is the closing note. */
  parts: Part[];
  /** The id of the session that it came from. */
  parentSession: string;
  places: Places;
  /** False leaves all that needs the agent's own program to the `commands`. */
  runPrograms?: boolean;
  signal?: AbortSignal;
}

export interface WrittenSession {
  /** What the agent takes to resume it. */
  id: string;
  /** The file that was written, unless the agent's own program stored the session. */
  path?: string;
  /** To be run in turn in the session's folder, each as a program and its arguments. The last resumes the session. */
  commands: string[][];
}

/** How to add a session to one agent's store. */
export interface SessionWriter {
  tools: Tools;
  /** Image types that the agent's provider refuses although others take them. */
  refusedImageTypes?: readonly string[];
  /** The session appears whole or not at all, and nothing that was there changes. */
  write(request: WriteRequest): Promise<WrittenSession>;
}
