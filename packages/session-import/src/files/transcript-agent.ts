import type { AgentAdapter, OpenOptions } from "../adapter.ts";
import type { ImportOptions } from "../reader-input.ts";
import type { Reader } from "../transcript.ts";
import type { FileLayout } from "./session-files.ts";
import type { SideFiles } from "./side-files.ts";

/** An agent that keeps each session as a transcript file in a format of its own. */
export interface TranscriptAgent extends FileLayout, Required<Pick<AgentAdapter, "name" | "version" | "detect">> {
  names?: AgentAdapter["names"];
  writer?: AgentAdapter["writer"];
  /** Imports the reader, so that a program which meets none of these files never loads it. */
  reader(): Promise<Reader>;
  /** How the reader gets at what lies beside the transcript. */
  related?(path: string, options: OpenOptions, files: SideFiles): ImportOptions;
  /** Whether the path bears out the folder that the first records name. */
  confirmsCwd?(path: string, cwd: string): boolean;
}
