import { type Command, CommanderError, InvalidArgumentError, type Option } from "commander";
import { CliError } from "../errors.ts";

/**
 * Commander neither prints a mistake nor exits: it is thrown, with `wayOut` as its second line. False if the words only
 * asked for help or the version, which has then been printed.
 */
export function parseWords(command: Command, words: string[], wayOut: string): boolean {
  command.exitOverride().configureOutput({ outputError: () => {} });
  try {
    command.parse(words, { from: "user" });
    return true;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return false;
    throw new CliError(`${error.message.replace(/^error: /, "").replace("\n", " ")}\n${wayOut}`);
  }
}

/** A slash command's options. */
export function parseSlashOptions<Options>(command: Command, words: string[], usage: string): Options {
  const wayOut = `Usage: /${command.name()} ${usage}`;
  parseWords(command.helpOption(false).allowExcessArguments(), words, wayOut);
  if (command.args.length > 0) throw new CliError(`/${command.name()} takes only options\n${wayOut}`);
  return command.opts() as Options;
}

/** A second value would silently replace the first. */
export function refuseRepeats(command: Command, options: readonly Option[]): void {
  for (const option of options) {
    let count = 0;
    command.on(`option:${option.name()}`, () => {
      if (++count > 1) throw new CliError(`${option.long} was given twice. It takes one value.`);
    });
  }
}

/** For an option that may be given many times. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function positiveInteger(value: string): number {
  if (/^[1-9]\d{0,14}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("It must be a whole number above 0.");
}
