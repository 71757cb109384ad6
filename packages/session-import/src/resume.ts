import type { Places } from "./places.ts";

/** A session in an agent's own store. Nothing in it starts with a dash, so each part is safe as an argument. */
export interface SessionToResume {
  id: string;
  locator: string;
  /** The folder that the agent will be started in. */
  cwd: string;
  /** Whether that is another folder than the one that the session recorded. */
  isMoved: boolean;
  places: Places;
  /** Whether the agent may be started to learn its version. */
  runPrograms: boolean;
}

export type WayToResume =
  /** A program and its arguments, and what the user should know before it starts. */
  | { command: string[]; note?: string }
  /** A sentence on why the agent cannot carry this session on there. */
  | { obstacle: string };
