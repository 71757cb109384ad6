import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { CliError } from "./errors.ts";
import { addExportOptions, type ExportOptions, positiveInteger } from "./export/options.ts";
import { addShareOptions, type ShareOptions } from "./share/options.ts";

const SOURCES = ["baton", "pi", "omp", "claude-code", "codex"] as const;

export interface Flags extends ExportOptions, ShareOptions {
  continue?: boolean;
  /** True for the picker. */
  resume?: string | true;
  fork?: string;
  /** False with --no-session. */
  session: boolean;
  print?: string;
  model?: string;
  thinking?: string;
  tools?: string[];
  baseUrl?: string;
  contextWindow?: number;
  extension?: string[];
  export?: string;
  dump?: string;
  share?: string;
  /** True to pick one, or to list them. */
  unshare?: string | true;
  check?: string;
  repair?: string;
  list?: boolean;
  search?: string;
  all?: boolean;
  json?: boolean;
  source?: (typeof SOURCES)[number];
  limit?: number;
  agentDir?: string;
  sessionDir?: string;
}

/** Each of these does one job and exits. */
const ACTIONS = ["export", "dump", "share", "unshare", "check", "repair", "list", "search"] as const;

/** Flags that mean nothing without one of the others named. */
const NEEDS: Partial<Record<keyof Flags, (keyof Flags)[]>> = {
  format: ["export"],
  theme: ["export"],
  static: ["export"],
  branch: ["export"],
  last: ["export", "share"],
  redact: ["export", "share"],
  dryRun: ["share"],
  yes: ["share"],
  force: ["export"],
  all: ["list", "search", "share"],
  json: ["list", "search"],
  source: ["list", "search"],
  limit: ["list", "search"],
  baseUrl: ["model"],
  contextWindow: ["baseUrl"],
};

const EXAMPLES = `
A REF is the path of a session file or an exported page, or the start of a session's id.

Examples:
  baton --continue                         Carry on where this terminal left off
  baton --search "flaky login test" --all  Find a session of any agent, in any project
  baton --resume 3fa8                      Carry it on
  baton --export 3fa8 notes.md             Write it as Markdown
  baton --base-url http://localhost:11434/v1 --model qwen3
                                           Work with a local model`;

/** Undefined when the arguments only asked for help or the version, which has then been printed. */
export function parseFlags(argv: string[]): Flags | undefined {
  const program = defineFlags();
  try {
    program.parse(argv, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    throw new CliError(`${error.message.replace(/^error: /, "").replace("\n", " ")}\nSee baton --help.`);
  }
  const flags = program.opts<Flags>();
  const [out, ...extra] = program.args;
  const stray = flags.export === undefined ? out : extra[0];
  if (stray !== undefined) {
    throw new CliError(`Unexpected argument: ${stray}\nUse -p for a prompt, and quotes around text with spaces.`);
  }
  checkCombination(flags);
  return { ...flags, out };
}

function defineFlags(): Command {
  const program = new Command("baton")
    .description("The session layer for coding agents. With no option, starts a new session.")
    .usage("[options]")
    .allowExcessArguments()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", EXAMPLES);
  program
    .optionsGroup("Sessions:")
    .option("-c, --continue", "open this terminal's last session, else this project's latest")
    .option("-r, --resume [REF]", "open a session; without REF, pick one")
    .option("--fork <REF>", "start in a copy of a session that belongs to this folder")
    .option("--no-session", "keep the session in memory only")
    .option("-p, --print <TEXT>", "send one prompt, print the reply and exit");
  program
    .optionsGroup("Model and tools:")
    .option("--model <PROVIDER/ID>", "the model; its key comes from the provider's usual variable")
    .option("--thinking <LEVEL>", "off, minimal, low, medium, high, xhigh or max")
    .option("--tools <LIST>", "the allowed tools, such as read,bash", (list) => list.split(/[\s,]+/).filter(Boolean))
    .option("--base-url <URL>", "an OpenAI-compatible server; --model names its model", httpUrl)
    .option("--context-window <N>", "that model's size in tokens", positiveInteger)
    .option("--extension <FILE>", "load an extension; repeatable", (file, files: string[] = []) => [...files, file]);
  program
    .optionsGroup("Find:")
    .option("--list", "list this project's sessions, newest first")
    .option("--search <TEXT>", "list those that contain TEXT")
    .option("--all", "look in every project")
    .addOption(new Option("--source <AGENT>", "only one agent's sessions").choices(SOURCES))
    .option("--limit <N>", "at most N sessions", positiveInteger)
    .option("--json", "print one JSON array");
  program
    .optionsGroup("Export:")
    .option("--export <REF> [OUT]", "write a session to the file OUT, or to stdout if OUT is -")
    .option("--dump <REF>", "print what the model would be given, as plain text");
  addExportOptions(program);
  program
    .optionsGroup("Share:")
    .option("--share <REF>", "upload a page with secrets masked; takes --last N, and --all for every branch");
  addShareOptions(program).option("--unshare [ID]", "delete a shared gist; without ID, list the shares");
  program
    .optionsGroup("Damage:")
    .option("--check <REF>", "read everything and list each problem")
    .option("--repair <REF>", "write a clean file and keep the original beside it");
  return program
    .optionsGroup("General:")
    .option("--agent-dir <DIR>", "the agent folder (default: $BATON_AGENT_DIR, else ~/.xcsh/agent)")
    .option("--session-dir <DIR>", "keep and look for sessions in this one folder")
    .version(manifest.version, "-v, --version", "print the version")
    .helpOption("-h, --help", "print this help");
}

function checkCombination(flags: Flags): void {
  const given = (name: keyof Flags): boolean => flags[name] !== undefined;
  const spelled = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const starts = (["fork", "resume", "continue"] as const).filter((name) => flags.session && given(name));
  // --list adds nothing to --search, and an action never reaches the flags that choose a session to start in.
  const actions = ACTIONS.filter((name) => given(name) && !(name === "list" && given("search")));
  const [first, second] = actions.length > 0 ? actions : starts;
  if (first && second) throw new CliError(`${spelled(first)} and ${spelled(second)} cannot be used together.`);
  for (const [name, needed] of Object.entries(NEEDS)) {
    if (!given(name as keyof Flags) || needed.some(given)) continue;
    throw new CliError(
      `${spelled(flags[name as keyof Flags] === false ? `no-${name}` : name)} needs ${needed.map(spelled).join(" or ")}.`,
    );
  }
}

function httpUrl(value: string): string {
  if (/^https?:\/\//.test(value) && URL.canParse(value)) return value;
  throw new InvalidArgumentError("It must start with http:// or https://.");
}
