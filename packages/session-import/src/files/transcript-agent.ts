import type { AgentAdapter } from "../adapter.ts";
import type { ImportOptions } from "../reader-input.ts";
import type { OpenOptions } from "../source.ts";
import type { Reader } from "../transcript.ts";
import type { FileLayout } from "./session-files.ts";
import type { SideFiles } from "./side-files.ts";

/** An agent that keeps each session as a transcript file in a format of its own. */
export interface TranscriptAgent
  extends FileLayout,
    Required<Pick<AgentAdapter, "detect">>,
    Omit<AgentAdapter, "detect" | "folders" | "discover" | "open" | "peek" | "rawFiles"> {
  /** Imports the reader, so that a program which meets none of these files never loads it. */
  reader(): Promise<Reader>;
  /** How the reader gets at what lies beside the transcript. */
  related?(path: string, options: OpenOptions, files: SideFiles): ImportOptions;
  /**
   * Set if the first records can settle a session's id and folder: whether the path bears them out. A file can hold
   * several ids, and a session can move to another project.
   */
  confirms?(path: string, header: { id: string; cwd: string }): boolean;
}
