import type { ExportOptions } from "@baton/session-service";
import { Command, Option } from "commander";
import { parseSlashOptions, positiveInteger } from "../args/parse.ts";
import { unquote } from "../args/unquote.ts";

const FORMATS = ["html", "md", "jsonl", "txt"];

/** An `out` of `-` is stdout. */
export type ExportFlags = Omit<ExportOptions, "write" | "signal"> & { json?: boolean };

/** The options that `export`, `--export` and `/export` share. */
export function addExportOptions(command: Command): Command {
  return command
    .addOption(new Option("--format <FORMAT>", "instead of going by OUT's extension").choices(FORMATS))
    .addOption(new Option("--theme <THEME>", "the page's colours").choices(["light", "dark", "auto"]))
    .option("--static", "a pre-rendered page without script")
    .option("--branch", "only the active branch")
    .option("--last <N>", "only the last N turns", positiveInteger)
    .option("--redact", "mask secrets and the home folder")
    .option("--summary", "masked Markdown that fits a pull request comment")
    .option("--force", "replace OUT even if it is a session file");
}

/** The words after `/export`. Whatever is no option is the path, so one with spaces needs no quotes. */
export function parseExportArguments(typed: string): ExportFlags {
  const command = addExportOptions(new Command("export"));
  const takesValue = command.options.filter((option) => option.required).map((option) => option.long);
  const quotedOrOption = new RegExp(
    `(?<=^|\\s)(?:(["']).*?\\1|(${takesValue.join("|")})\\s+(\\S+)|(--\\S+))(?=\\s|$)`,
    "g",
  );
  const words: string[] = [];
  const path = typed.replace(quotedOrOption, (match, quote?: string, ...[name, value, flag]: string[]) => {
    if (quote) return match;
    words.push(...(flag ? [flag] : [name as string, value as string]));
    return "";
  });
  const usage = `[PATH] ${command.options.map(({ flags }) => `[${flags}]`).join(" ")}`;
  return { ...parseSlashOptions<ExportFlags>(command, words, usage), out: unquote(path) || undefined };
}
