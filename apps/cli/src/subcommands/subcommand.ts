import type { Command } from "commander";
import type { Host } from "../host.ts";

/** What each file in this folder exports as its default. `index.ts` gives it its name. */
export interface Subcommand<Options = object> {
  /** As commander spells them, such as `[REF] [OUT]` or `<WORDS...>`. */
  arguments?: string;
  /** Gives it `--team`, with which its host takes in the members' sessions. */
  takesTeam?: true;
  addOptions?(command: Command): unknown;
  /** Each a command line after `baton`, and what it does. */
  examples: [string, string][];
  /** A failure is thrown. */
  run(host: Host, args: string[], options: Options): Promise<void>;
}

export interface SubcommandEntry {
  summary: string;
  /** Each is imported only when asked for, so none pays for another's start-up. */
  load(): Promise<{ default: Subcommand<never> }>;
}

/** The subcommands by job, as the help shows them. */
export type SubcommandGroups = Record<string, Record<string, SubcommandEntry>>;
