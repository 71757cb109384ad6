import type { Command } from "commander";
import { type Completable, SCRIPTS } from "../args/completion-scripts.ts";
import { defineSubcommand, entriesOf } from "../args/define-subcommand.ts";
import { defineFlags } from "../args/flags.ts";
import { CliError } from "../errors.ts";
import type { Subcommand, SubcommandGroups } from "./subcommand.ts";

/** The scripts are made from the commands' own definitions, so they cannot fall behind. */
export const completionFor = (groups: SubcommandGroups): Subcommand => ({
  arguments: "<SHELL>",
  examples: [
    ["completion bash >> ~/.bashrc", "bash"],
    ["completion zsh >> ~/.zshrc", "zsh, after its compinit"],
    ["completion fish > ~/.config/fish/completions/baton.fish", "fish"],
  ],
  async run({ ui }, [shell = ""]) {
    const script = SCRIPTS.get(shell);
    if (!script) throw new CliError(`No completion for ${shell}. Choose one of ${[...SCRIPTS.keys()].join(", ")}.`);
    const subcommands: Completable[] = [];
    for (const [name, entry] of entriesOf(groups)) {
      const { command, subcommand } = await defineSubcommand(name, entry);
      const words = name === "completion" ? [...SCRIPTS.keys()] : subcommand.arguments?.includes("REF") ? ["last"] : [];
      subcommands.push({ name, summary: entry.summary, words, options: optionsOf(command) });
    }
    ui.print(script(optionsOf(defineFlags()), subcommands));
  },
});

const optionsOf = (command: Command): Completable["options"] =>
  command
    .createHelp()
    .visibleOptions(command)
    .map(({ long = "", description, required, argChoices }) => ({
      long,
      description,
      takesValue: required,
      choices: argChoices,
    }));
