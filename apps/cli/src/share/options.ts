import { Command } from "commander";
import { parseOptions } from "../commands/options.ts";
import { positiveInteger } from "../export/options.ts";

export interface ShareOptions {
  all?: boolean;
  last?: number;
  /** False with --no-redact. */
  redact?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

const SHARE_USAGE = "[--all] [--last N] [--no-redact] [--dry-run] [--yes]";

/** The options that only sharing has. On the command line, `--all` and `--last` belong to other actions too. */
export function addShareOptions(command: Command): Command {
  return command
    .option("--no-redact", "leave secrets in the shared page")
    .option("--dry-run", "make the page and show it, but upload nothing")
    .option("--yes", "do not ask before uploading");
}

/** The words after `/share`. */
export function parseShareArguments(typed: string): ShareOptions {
  const command = addShareOptions(new Command("share")).option("--all").option("--last <N>", "", positiveInteger);
  return parseOptions(command, typed.split(/\s+/).filter(Boolean), SHARE_USAGE);
}
