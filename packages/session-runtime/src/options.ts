import type { SessionSettings } from "@baton/session-format";
import type { CopyOptions, CopySource, SessionLog, SessionStore } from "@baton/session-store";
import type { SessionFactory } from "./agent-session.ts";
import type { Diagnostic } from "./diagnostics.ts";
import type { EntryPosition, SessionEvents } from "./events.ts";

export interface RuntimeOptions<Agent, Services> {
  store: SessionStore;
  /** The session to start in. From here on the runtime owns it, and closes it. */
  log: SessionLog;
  /** The folder to work in. */
  cwd: string;
  factory: SessionFactory<Agent, Services>;
  events?: SessionEvents;
  /** What the user asked for at start-up, in place of what the first session recorded. */
  overrides?: Partial<SessionSettings>;
  /** Hears each diagnostic as it arises. */
  onDiagnostic?: (diagnostic: Diagnostic) => void;
}

export type TransitionResult =
  | { cancelled: true /** The vetoing handler's reason. */; message?: string }
  | { cancelled: false /** False if an existing file was opened. */; created: boolean; editorText?: string };

export type ForkOptions =
  | { entryId?: string; position?: EntryPosition; source?: never }
  /** Another session, to fork into the current folder. */
  | { source: string | CopySource; entryId?: never; position?: never };

export type ImportRequest = Pick<CopyOptions, "cwd" | "deferred">;
