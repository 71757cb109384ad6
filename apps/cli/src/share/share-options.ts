import type { ShareSessionOptions } from "@baton/session-service";
import { Command } from "commander";
import { parseSlashOptions, positiveInteger } from "../args/parse.ts";

export type ShareFlags = Omit<ShareSessionOptions, "confirm" | "runStep" | "onGistStart"> & {
  yes?: boolean;
  json?: boolean;
};

const SHARE_USAGE = "[--all] [--last N] [--encrypt] [--no-redact] [--dry-run] [--yes]";

/** The options that only sharing has. Among the flags, `--all`, `--last` and `--yes` belong to other actions too. */
export function addShareOptions(command: Command): Command {
  return command
    .option("--encrypt", "encrypt the page, with the key only in its link")
    .option("--no-redact", "leave secrets in the shared page")
    .option("--dry-run", "make the page and show it, but upload nothing");
}

export function addCommonShareOptions(command: Command): Command {
  return command
    .option("--all", "every branch")
    .option("--last <N>", "only the last N turns", positiveInteger)
    .option("-y, --yes", "do not ask before uploading");
}

/** The words after `/share`. */
export function parseShareArguments(typed: string): ShareFlags {
  const command = addShareOptions(addCommonShareOptions(new Command("share")));
  return parseSlashOptions(command, typed.split(/\s+/).filter(Boolean), SHARE_USAGE);
}
