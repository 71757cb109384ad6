import type { SubcommandGroups } from "../subcommands/subcommand.ts";
import { examplesText, REF_HELP } from "./define-subcommand.ts";
import { defineFlags } from "./flags.ts";

/** It fits a terminal of 24 lines and 80 columns. */
export function shortHelp(groups: SubcommandGroups): string {
  const commands = Object.entries(groups).map(([job, group]) => `  ${job.padEnd(11)}${Object.keys(group).join(", ")}`);
  return `Usage: baton COMMAND [REF] [options]   work with any coding agent's sessions
       baton                           this project's sessions, or a new one

Commands, each with its own --help (baton help lists everything):
${commands.join("\n")}
${REF_HELP}

Options:
  Session   -c, --continue  -r, --resume [REF]  --fork REF  --no-session
  Agent     -p, --print TEXT  --model  --thinking  --tools  --base-url
            --context-window  --extension  --agent-dir  --session-dir
  As flags  --list --search --export --dump --share --unshare --check --repair

${examplesText([
  ["search flaky login --all", "Find a session of any agent"],
  ["handoff --to codex", "Carry the latest one on in Codex"],
  ["export last notes.md", "Write it as Markdown"],
])}
`;
}

export function longHelp(groups: SubcommandGroups): string {
  const commands = Object.entries(groups).map(([job, group]) =>
    [`${job}:`, ...Object.entries(group).map(([name, { summary }]) => `  ${name.padEnd(12)}${summary}`)].join("\n"),
  );
  const flags = defineFlags()
    .usage("[options]")
    .description(
      "With no option, a terminal shows this project's sessions. With one, or with no sessions, Baton's own agent starts.",
    );
  return `Usage: baton COMMAND [options]\n\n${commands.join("\n\n")}\n\n${REF_HELP}\n\n${flags.helpInformation()}`;
}
