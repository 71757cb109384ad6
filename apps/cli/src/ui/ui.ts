import type { CatalogRow, Hit } from "@baton/session-catalog";

export interface Choice<Value> {
  label: string;
  value: Value;
  /** Shown at the right edge. */
  detail?: string;
  /** Drawn before the label, to show its place in a tree. */
  indent?: string;
  /** The user's own word for it. */
  tag?: string;
}

export interface ChooseOptions<Value> {
  /** Where the selection starts. */
  initial?: Value;
  /** Lets the user tag choices. An empty tag removes one. */
  onTag?(value: Value, tag: string): void;
}

/** The signal fires when the user cancels. `relabel` says what the work is doing now. */
export type Work<Result> = (signal: AbortSignal, relabel: (label: string) => void) => Promise<Result>;

/** How subcommands and slash commands talk to the user. Every method makes its text safe for a terminal. */
export interface Ui {
  /** Whether a person is there to answer: stdin is a terminal, wherever the output goes. */
  readonly canAsk: boolean;
  /** Whether that person also sees the results. Only then is there a screen to draw on, or a browser to open. */
  readonly interactive: boolean;
  /** A result. */
  print(text: string): void;
  /** A result in two columns. */
  table(rows: [string, string][]): void;
  /** Progress or a hint: worth seeing, but no part of the result. */
  note(text: string): void;
  warn(text: string): void;
  /** Something asked for did not happen. A refusal is shown as a warning, and fails a script all the same. */
  error(text: string, options?: { refusal?: boolean }): void;
  /** Shows `question` as it is, below `subject`. The answer is no unless a person says yes. */
  confirm(question: string, subject?: string): Promise<boolean>;
  /** One line of text. Undefined if the user backs out, nobody is there, or `signal` fires. */
  ask(question: string, options?: { subject?: string; signal?: AbortSignal }): Promise<string | undefined>;
  /** As `ask`, but what is typed is not shown. The terminal UI has no such question. */
  askSecret?(question: string): Promise<string | undefined>;
  /** Undefined if the user backs out, or nobody is there. */
  choose<Value>(title: string, choices: Choice<Value>[], options?: ChooseOptions<Value>): Promise<Value | undefined>;
  /** The session picker, if the terminal UI is running. It starts with the sessions of `cwd`. "none": nothing to pick. */
  pickSession?(cwd: string, verb: string): Promise<PickedSession | "none" | undefined>;
  /** Shows `label`, if any, while `work` runs. */
  busy<Result>(label: string | undefined, work: Work<Result>): Promise<Result>;
  /** Opens a file or an http(s) URL in the browser, if there is a person and a browser. Never fails. */
  open(target: string): Promise<void>;
  /** Delivers a dump: to the clipboard in the terminal UI, else to stdout. */
  copy(pieces: Iterable<string>): Promise<void>;
  /** Hands text back for the user to edit and send. */
  setEditorText(text: string): void;
  /** Clears status lines and loading indicators. */
  clearStatus(): void;
  /** Draws the chat and the todo list again from the current session. */
  repaint(): void;
}

export interface PickedSession extends Pick<CatalogRow, "key"> {
  /** Set if the user asked to hand it off to this agent instead. */
  handOffTo?: string;
  /** Where the search that found it matched. */
  hit?: Hit;
}

export const isYes = (answer = ""): boolean => /^y(es)?$/i.test(answer);
