import type { Part, Target } from "@baton/session-handoff";
import type { Places } from "../places.ts";

export interface WriteRequest {
  title: string;
  /** The real path of the folder that the session goes on in. */
  cwd: string;
  /** A history that providers accept. The last part is the brief. */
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
export interface SessionWriter extends Target {
  /** For an agent whose versions take different forms: the writer for the one that is installed. */
  installed?(request: Pick<WriteRequest, "cwd" | "places" | "runPrograms">): Promise<SessionWriter>;
  /** The session appears whole or not at all, and nothing that was there changes. */
  write(request: WriteRequest): Promise<WrittenSession>;
}
