import { Command } from "commander";
import type { Subcommand, SubcommandEntry, SubcommandGroups } from "../subcommands/subcommand.ts";
import { refuseRepeats, repeatable } from "./parse.ts";
import { addPlaceOptions } from "./session-options.ts";

export const REF_HELP = "A REF is a session's name, the start of its id, a file's path, or `last`.";

export const entriesOf = (groups: SubcommandGroups): Map<string, SubcommandEntry> =>
  new Map(Object.values(groups).flatMap(Object.entries));

/** Loads a subcommand, and gives it its arguments, options and help. */
export async function defineSubcommand(
  name: string,
  { summary, load }: SubcommandEntry,
): Promise<{ command: Command; subcommand: Subcommand<never> }> {
  const { default: subcommand } = await load();
  const command = new Command(`baton ${name}`).description(`${summary}.`);
  if (subcommand.arguments) command.arguments(subcommand.arguments);
  subcommand.addOptions?.(command);
  if (subcommand.takesTeam) command.option("--team", "with the team's sessions of this repository");
  addPlaceOptions(command).helpOption("-h, --help", "print this help");
  refuseRepeats(
    command,
    command.options.filter(({ required, variadic, parseArg }) => required && !variadic && parseArg !== repeatable),
  );
  const ref = subcommand.arguments?.includes("REF") ? `\n${REF_HELP}\n` : "";
  return { command: command.addHelpText("after", `${ref}\n${examplesText(subcommand.examples)}`), subcommand };
}

export function examplesText(examples: [string, string][]): string {
  const width = Math.min(Math.max(...examples.map(([line]) => line.length)), 34);
  const lines = examples.map(([line, meaning]) =>
    line.length > width
      ? `  baton ${line}\n${" ".repeat(width + 10)}${meaning}`
      : `  baton ${line.padEnd(width)}  ${meaning}`,
  );
  return ["Examples:", ...lines].join("\n");
}
