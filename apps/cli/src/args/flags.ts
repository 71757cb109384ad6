import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { CliError } from "../errors.ts";
import { addExportOptions, type ExportFlags } from "../export/export-options.ts";
import { addShareOptions, type ShareFlags } from "../share/share-options.ts";
import { addListOptions, type ListOptions } from "./list-options.ts";
import { refuseRepeats } from "./parse.ts";
import { addAgentOptions, addPlaceOptions, checkAgentOptions, type SessionOptions } from "./session-options.ts";

/** Each of these flags is the subcommand of its name, with its value as the first argument. */
const ACTIONS = ["export", "dump", "share", "unshare", "check", "repair", "search", "list"] as const;

type Action = (typeof ACTIONS)[number];

export type Flags = SessionOptions & ExportFlags & ShareFlags & ListOptions & Partial<Record<Action, string | true>>;

/** Flags that mean nothing without one of the others named. */
const NEEDS: Partial<Record<keyof Flags, Action[]>> = {
  format: ["export"],
  theme: ["export"],
  static: ["export"],
  branch: ["export"],
  last: ["export", "share"],
  redact: ["export", "share"],
  encrypt: ["share"],
  dryRun: ["share"],
  force: ["export"],
  all: ["list", "search", "share"],
  json: ["list", "search"],
  source: ["list", "search"],
  limit: ["list", "search"],
};

/** What `baton` takes with no subcommand. */
export function defineFlags(): Command {
  const program = new Command("baton").allowExcessArguments();
  program
    .optionsGroup("Sessions:")
    .option("-c, --continue", "open this terminal's last session, else this project's latest")
    .option("-r, --resume [REF]", "open a session; without REF, pick one")
    .option("--fork <REF>", "start in a copy of a session that belongs to this folder")
    .option("--no-session", "keep the session in memory only");
  addAgentOptions(program.optionsGroup("Model and tools:"));
  program
    .optionsGroup("Find:")
    .option("--list", "list this folder's sessions, newest first")
    .option("--search <TEXT>", "list those that contain TEXT, as one phrase");
  addListOptions(program)
    .optionsGroup("Export:")
    .option("--export <REF> [OUT]", "write a session to the file OUT, or to stdout if OUT is -")
    .option("--dump <REF>", "print what the model would be given, as plain text");
  addExportOptions(program)
    .optionsGroup("Share:")
    .option("--share <REF>", "upload a page with secrets masked; takes --last N, and --all for every branch");
  addShareOptions(program)
    .option("--unshare [ID]", "delete a shared gist; without ID, list the shares")
    .optionsGroup("Damage:")
    .option("--check <REF>", "read everything and list each problem")
    .option("--repair <REF>", "write a clean file and keep the original beside it");
  addPlaceOptions(program.optionsGroup("General:"))
    .version(manifest.version, "-v, --version", "print the version")
    .helpOption("-h, --help", "print a short help");
  // Any other flag may be given again, as after an alias, and then the last one counts.
  const subjects = [...ACTIONS.filter((name) => name !== "list"), "resume", "fork", "print"];
  refuseRepeats(
    program,
    program.options.filter((option) => subjects.includes(option.name())),
  );
  return program;
}

/** The subcommand that the flags stand for, if any, and its arguments. */
export function actionOf(flags: Flags, words: string[]): { name: Action; args: string[] } | undefined {
  const stray = words[flags.export === undefined ? 0 : 1];
  if (stray !== undefined) {
    throw new CliError(`Unexpected argument: ${stray}\nUse -p for a prompt, and quotes around text with spaces.`);
  }
  const given = (name: keyof Flags): boolean => flags[name] !== undefined;
  const spelled = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const starts = (["fork", "resume", "continue"] as const).filter((name) => flags.session && given(name));
  // --list adds nothing to --search, and an action never reaches the flags that choose a session to start in.
  const actions = ACTIONS.filter((name) => given(name) && !(name === "list" && given("search")));
  const [first, second] = actions.length > 0 ? actions : starts;
  if (first && second) throw new CliError(`${spelled(first)} and ${spelled(second)} cannot be used together.`);
  for (const [name, needed] of Object.entries(NEEDS)) {
    if (!given(name as keyof Flags) || needed.some(given)) continue;
    const flag = spelled(flags[name as keyof Flags] === false ? `no-${name}` : name);
    throw new CliError(`${flag} needs ${needed.map(spelled).join(" or ")}.`);
  }
  checkAgentOptions(flags);
  const [name] = actions;
  const value = name && flags[name];
  return name && { name, args: typeof value === "string" ? [value, ...words] : [] };
}
