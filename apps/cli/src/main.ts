import { defineSubcommand, entriesOf } from "./args/define-subcommand.ts";
import { actionOf, defineFlags, type Flags } from "./args/flags.ts";
import { longHelp, shortHelp } from "./args/help.ts";
import { parseWords } from "./args/parse.ts";
import { isForOwnAgent, type PlaceOptions } from "./args/session-options.ts";
import { CliError, describeError } from "./errors.ts";
import { createHost, type Host } from "./host.ts";
import { guardProcess } from "./last-resorts.ts";
import { SUBCOMMANDS } from "./subcommands/index.ts";
import type { SubcommandEntry } from "./subcommands/subcommand.ts";
import { PlainUi } from "./ui/plain-ui.ts";
import { drainOutput, guardOutput } from "./ui/stdout.ts";

const ENTRIES = entriesOf(SUBCOMMANDS);

export async function main(argv: string[]): Promise<never> {
  guardOutput();
  // libsql asks for a process report to tell which libc it has, and that would look up the name of every open socket.
  Object.assign(process.report, { excludeNetwork: true });
  const ui = new PlainUi();
  try {
    await dispatch(argv, ui);
  } catch (error) {
    ui.error(describeError(error));
  }
  await drainOutput();
  // An extension's timer or a provider's idle connection must not keep the program alive.
  process.exit();
}

async function dispatch(argv: string[], ui: PlainUi): Promise<void> {
  // The folder options may stand before the subcommand, as they do in an alias.
  let at = 0;
  while (/^--(agent|session)-dir(=|$)/.test(argv[at] ?? "")) at += argv[at]?.includes("=") ? 1 : 2;
  const name = argv[at];
  const words = argv.toSpliced(at, 1);
  if (name === undefined || name.startsWith("-")) return runFlags(argv, ui);
  if (name === "help")
    return words[at] ? dispatch([words[at] as string, "--help"], ui) : ui.stream(longHelp(SUBCOMMANDS));
  const entry = ENTRIES.get(name);
  if (entry) return runSubcommand(name, entry, words, ui);
  // `--export` takes its OUT from anywhere on the line.
  if (argv.some((word) => /^--export(=|$)/.test(word))) return runFlags(argv, ui);
  throw new CliError(`Unexpected argument: ${name}\nUse -p for a prompt. baton --help lists the commands.`);
}

async function runSubcommand(name: string, entry: SubcommandEntry, words: string[], ui: PlainUi): Promise<void> {
  const { command, subcommand } = await defineSubcommand(name, entry);
  if (!parseWords(command, words, `See baton ${name} --help.`)) return;
  await withHost(command.opts(), ui, (host) => subcommand.run(host, command.args, command.opts() as never));
}

async function runFlags(argv: string[], ui: PlainUi): Promise<void> {
  const program = defineFlags().configureHelp({ formatHelp: () => shortHelp(SUBCOMMANDS) });
  if (!parseWords(program, argv, "See baton --help.")) return;
  const flags = program.opts<Flags>();
  const action = actionOf(flags, program.args);
  if (!action) return withHost(flags, ui, (host) => start(host, flags));
  const { default: subcommand } = await (ENTRIES.get(action.name) as SubcommandEntry).load();
  await withHost(flags, ui, (host) => subcommand.run(host, action.args, { ...flags, asFlag: true } as never));
}

async function start(host: Host, flags: Flags): Promise<void> {
  const namesSession = flags.continue || flags.resume !== undefined || flags.fork !== undefined || !flags.session;
  if (host.ui.interactive && !namesSession && !isForOwnAgent(flags))
    return (await import("./home/run-home.ts")).runHome(host, flags);
  return (await import("./startup/run-session.ts")).runSession(host, flags);
}

async function withHost(
  options: PlaceOptions & { team?: boolean },
  ui: PlainUi,
  run: (host: Host) => Promise<void>,
): Promise<void> {
  const host = createHost(options, ui);
  guardProcess(host);
  if (options.team) await (await import("./team/take-in-team.ts")).takeInTeam(host);
  await run(host);
  await host.lastly?.();
}
