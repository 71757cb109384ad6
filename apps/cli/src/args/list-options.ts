import { AGENTS } from "@baton/session-import";
import type { Filters } from "@baton/session-service";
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
    .option("--json", "print the result as JSON");
}

export interface FindFlags extends ListOptions, Filters {
  /** Set when `--list` or `--search` stands in for the subcommand. */
  asFlag?: boolean;
}

/** The filters of `list`, which every command that selects sessions takes, but for `--all` and `--source`. */
export function addFilterOptions(command: Command): Command {
  return command
    .option("--project <NAME>", "another project, as owner/name or its folder")
    .option("--here", "only this folder, not the whole repository")
    .option("--since <WHEN>", "active since a day (2026-03-01, today) or an age (12h, 7d, 3mo)")
    .option("--until <WHEN>", "started by then")
    .option("--model <NAME>", "answered by a model whose name holds NAME")
    .option("--git-branch <NAME>", "worked on that branch")
    .option("--pr <N>", "linked to that pull request")
    .option("--file <PATH>", "changed that file, in any clone")
    .option("--starred", "only starred sessions")
    .option("--hidden", "only hidden sessions");
}

export const addFindOptions = (command: Command): Command => addFilterOptions(addListOptions(command));
