import { type Command, CommanderError, type OptionValues } from "commander";
import { CliError } from "../errors.ts";

/** A slash command's options. Commander neither prints nor exits: a mistake is thrown, with `usage` as the way out. */
export function parseOptions<Options extends OptionValues>(command: Command, words: string[], usage: string): Options {
  command
    .helpOption(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  try {
    return command.parse(words, { from: "user" }).opts<Options>();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const cause = error.code === "commander.excessArguments" ? `/${command.name()} takes only options` : error.message;
    throw new CliError(`${cause.replace(/^error: /, "").replace("\n", " ")}\nUsage: /${command.name()} ${usage}`);
  }
}
