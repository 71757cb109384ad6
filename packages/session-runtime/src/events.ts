import type { Diagnostic } from "./diagnostics.ts";
import { messageOf } from "./errors.ts";

export type SwitchReason = "new" | "resume" | "fork";
export type StartReason = "startup" | SwitchReason;

/** `before` stops just ahead of a prompt and hands its text back; `at` includes the entry. */
export type EntryPosition = "before" | "at";

export type SessionEvent =
  | { type: "session_before_fork"; entryId: string; position: EntryPosition }
  | { type: "session_before_switch"; reason: SwitchReason; targetSessionFile: string | undefined }
  | { type: "session_shutdown"; reason: SwitchReason | "quit"; targetSessionFile: string | undefined }
  | { type: "session_start"; reason: StartReason; previousSessionFile: string | undefined }
  | { type: "session_switch"; reason: SwitchReason; previousSessionFile: string | undefined }
  | { type: "session_branch"; entryId: string; previousSessionFile: string | undefined }
  | { type: "session_tree"; oldLeafId: string | null; newLeafId: string | null };

export type SessionEventName = SessionEvent["type"];

/** The session that is current when an event is heard. */
export interface EventContext {
  cwd: string;
  sessionId: string;
  sessionFile: string | undefined;
}

/** Counts only as an answer to the two `session_before_*` events. `message` tells the user why. */
export interface Veto {
  cancel: boolean;
  message?: string;
}

export type SessionEventHandler<Name extends SessionEventName> = (
  event: Extract<SessionEvent, { type: Name }>,
  context: EventContext,
) => unknown;

/** The handlers of lifecycle events. They outlive every session, so they are registered once, before start-up. */
export class SessionEvents {
  #handlers: { name: SessionEventName; handler: (event: never, context: EventContext) => unknown }[] = [];

  /** Handlers run one at a time, in the order given. Returns the function that removes this one. */
  on<Name extends SessionEventName>(name: Name, handler: SessionEventHandler<Name>): () => void {
    const registered = { name, handler };
    this.#handlers = [...this.#handlers, registered];
    return () => {
      this.#handlers = this.#handlers.filter((other) => other !== registered);
    };
  }

  /** The first veto ends dispatch. A handler that throws is reported, and counts as no veto. */
  async emit(
    event: SessionEvent,
    context: EventContext,
    report: (diagnostic: Diagnostic) => void,
  ): Promise<Veto | undefined> {
    for (const { name, handler } of this.#handlers) {
      if (name !== event.type) continue;
      try {
        const answer = (await handler({ ...event } as never, { ...context })) as Veto | undefined;
        if (answer?.cancel === true && name.startsWith("session_before_")) return answer;
      } catch (cause) {
        report({ level: "warning", message: `A ${name} handler failed: ${messageOf(cause)}`, cause });
      }
    }
    return undefined;
  }
}
