import { Command } from "commander";
import { defineSubcommand } from "../../../cli/src/args/define-subcommand.ts";
import { defineFlags } from "../../../cli/src/args/flags.ts";
import { addFilterOptions } from "../../../cli/src/args/list-options.ts";
import { addAgentOptions, addPlaceOptions } from "../../../cli/src/args/session-options.ts";
import { SUBCOMMANDS } from "../../../cli/src/subcommands/index.ts";

const code = (text) => `\`${text}\``;

function optionLine({ flags, description, argChoices }) {
  const choices = argChoices && flags !== "--source <AGENT>" ? ` (${argChoices.join(", ")})` : "";
  return `- ${code(flags.replace(/[<>]/g, ""))} ${description}${choices}`;
}

/** docs/commands.md. `slashHelp` is what `/help` prints. An option that was explained above is only named. */
export async function commandReference(slashHelp) {
  const sets = {
    filters: addFilterOptions(new Command()).options,
    "the agent's options": addAgentOptions(new Command()).options,
    "": addPlaceOptions(new Command()).options,
  };
  const explained = new Set(Object.values(sets).flat().map(optionLine));

  function optionsText(options, isExplained = (option) => explained.has(optionLine(option))) {
    let rest = options.filter(({ hidden }) => !hidden);
    const named = [];
    for (const [name, set] of Object.entries(sets)) {
      if (!set.every(({ long }) => rest.some((option) => option.long === long))) continue;
      rest = rest.filter((option) => !set.some((one) => optionLine(one) === optionLine(option)));
      if (name) named.push(name);
    }
    named.push(...rest.filter(isExplained).map(({ long }) => code(long)));
    const lines = rest.filter((option) => !isExplained(option)).map(optionLine);
    for (const line of lines) explained.add(line);
    return `${named.length > 0 ? ` Takes ${named.join(", ")}.` : ""}${lines.length > 0 ? `\n\n${lines.join("\n")}` : ""}`;
  }

  const sections = [];
  const taken = new Set();
  for (const [job, group] of Object.entries(SUBCOMMANDS)) {
    sections.push(`## ${job}`);
    for (const [name, entry] of Object.entries(group)) {
      const { command, subcommand } = await defineSubcommand(name, entry);
      const usage = ["baton", name, subcommand.arguments].filter(Boolean).join(" ").replace(/[<>]/g, "");
      sections.push(`**${code(usage)}** ${entry.summary}.${optionsText(command.options)}`);
      // Only the examples name the words that these take.
      if (/ACTION|EVENT/.test(usage))
        sections.push(subcommand.examples.map(([line, does]) => `- ${code(line)} ${does}`).join("\n"));
      for (const { long } of command.options) taken.add(long);
    }
  }
  const slashLines = slashHelp.trim().split("\n");
  return `<!-- Written by \`npm run reference\`. -->

# Commands

Results go to stdout, the rest to stderr, and the exit status is 1 if anything failed. Each command has its own \`--help\`.
Baton honours \`NO_COLOR\` and \`BROWSER=none\`, and asks only if stdin is a terminal.

A **REF** is the start of a session's id, its name, \`last\` for this project's latest, or the path of a transcript or an exported
page. Several matches are listed, never guessed. With no REF, a terminal shows a picker. A REF with a slash, or
ending in \`.jsonl\`, \`.html\`, \`.gz\` or \`.zst\`, is a path. An id is looked up in this project first.

Every command takes:

${sets[""].map(optionLine).join("\n")}

The **filters** are:

${sets.filters.map(optionLine).join("\n")}

The **agent's options** are:

${sets["the agent's options"].map(optionLine).join("\n")}

${sections.join("\n\n")}

## With no command

**\`baton\`** opens [the home screen](home.md), or with an option [its own agent](agent.md).${optionsText(defineFlags().options, ({ long }) => taken.has(long))}

## Inside a session

${slashLines.map((line) => `- ${line.replace(/^(.+?) {2,}/, "`$1` ")}`).join("\n")}
`;
}
