import type { ImageBlock, JsonObject, TextBlock, Todo, ToolAction } from "@baton/session-format";

export type Input = TextBlock | ImageBlock;

export const textBlock = (text: string): TextBlock => ({ type: "text", text });

/** What a call did, in no agent's terms. */
export type Action =
  | Extract<ToolAction, { kind: "shell" | "write" | "edit" }>
  | { kind: "read"; path: string; firstLine?: number; lines?: number }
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

/** What the agent that takes the session can be given. */
export interface Target {
  tools: Tools;
  /** Image types that the agent's provider refuses although others take them. */
  refusedImageTypes?: readonly string[];
}

/** Writes a word so that the target's shell takes it as it is. */
export type ShellWord = (word: string) => string;
