import { AGENTS } from "@baton/session-import";
import { type Command, Option } from "commander";
import { positiveInteger } from "./parse.ts";

export interface ListOptions {
  all?: boolean;
  source?: string;
  limit?: number;
  json?: boolean;
}

/** The options that `--list` and `--search` share with their subcommands. */
export function addListOptions(command: Command): Command {
  return command
    .option("--all", "look in every project")
    .addOption(new Option("--source <AGENT>", "only one agent's sessions").choices(AGENTS.map(({ name }) => name)))
    .option("--limit <N>", "at most N sessions", positiveInteger)
    .option("--json", "print one JSON array");
}
