import { pathFrom } from "./named-paths.ts";
import { inputOf, LONGEST_SCRIPT, printedBy, programOf } from "./shell-changes.ts";
import { type ShellCommand, shellCommands } from "./shell-commands.ts";

export interface Commit {
  /** Absent if git printed none. */
  hash?: string;
  subject: string;
  /** Whether it takes the place of the commit before it. */
  amends?: true;
  /** Set if it was made outside the session's folder, and so perhaps in another repository. */
  elsewhere?: string;
}

const REPORT = /^\[[^\]\n]{1,200} ([\da-f]{7,})\] (.*)/gm;
const LOG_LINE = /^(?:\* )?([\da-f]{7,40}) (?:\([^)\n]*\) )?(.+)/gm;
const REFUSED =
  /^(?:nothing (?:added )?to commit|no changes added to commit|Aborting commit|fatal: |husky - .* failed)|\.{3}Failed$|\b(?:hook|pre-commit|lint-staged)\b.*\b(?:fail|exit)/im;
const RUNS_SCRIPTS = /^(?:(?:ba|z)?sh|pwsh|powershell|timeout|xargs|ssh)$/;
/** git's own options that take the next word. */
const TAKES_VALUE = /^(?:-[Cc]|--git-dir|--work-tree)$/;

/** The commits that a shell script made: those that git reported, and those that it was told to make quietly. */
export function commitsMade(script: string, output: string, hasFailed = false): Commit[] {
  if (!/\bcommit\b/.test(script) || !/\bgit\b/.test(script) || script.length > LONGEST_SCRIPT) return [];
  const commands = shellCommands(script);
  const commits = commands.flatMap((command) => {
    const options = optionsOfCommit(command);
    return options ? { command, options } : [];
  });
  // Any program can print such a line, as grep does.
  if (commits.length === 0 && !commands.some((command) => RUNS_SCRIPTS.test(programOf(command)[0]))) return [];
  const reported = linesLike(REPORT, output);
  // A hook may have reworded a subject.
  const quiet = (reported.length < commits.length ? commits : []).flatMap(({ command, options }): Commit[] => {
    const subject = subjectOf(command, options, commands);
    if (!subject || reported.some((one) => one.subject.startsWith(subject))) return [];
    const logged = commitsListed(output).find((one) => one.subject.startsWith(subject));
    // A subject that the shell expanded is not the one that git got.
    const isExpanded = (reported.length > 0 ? /[$`]/ : /^[$`]/).test(subject);
    return logged ? [logged] : hasFailed || isExpanded || REFUSED.test(output) ? [] : [{ subject }];
  });
  const amends = commits.every(({ options }) => options.includes("--amend")) && commits.length > 0;
  return [...reported, ...quiet].map((commit) => (amends ? { ...commit, amends } : commit));
}

/** The folder, starting from `start`, in which a script's last commit is made. */
export function folderOfCommit(script: string, start: string): string {
  let [folder, found] = [start, start];
  for (const command of shellCommands(script)) {
    const [program, [first = "~", second = ""]] = programOf(command);
    // Where a variable or `cd -` leads cannot be told, and is most often back to the project.
    const enter = (path: string): string => (/^[$`-]/.test(path) ? start : pathFrom(folder, path));
    if (program === "cd" || program === "pushd") folder = enter(first);
    if (optionsOfCommit(command)) found = first === "-C" ? enter(second) : folder;
  }
  return found;
}

/** The commits in the output of `git log --oneline`. */
export const commitsListed = (output: string): Commit[] => linesLike(LOG_LINE, output);

const linesLike = (pattern: RegExp, output: string): Commit[] =>
  Array.from(output.matchAll(pattern), ([, hash, subject = ""]) => ({ hash, subject: subject.trim() }));

function optionsOfCommit(command: ShellCommand): string[] | undefined {
  const [program, args] = programOf(command);
  const verb = args.findIndex((word, at) => !word.startsWith("-") && !TAKES_VALUE.test(args[at - 1] ?? ""));
  return program === "git" && args[verb] === "commit" && !args.includes("--dry-run") ? args.slice(verb + 1) : undefined;
}

function subjectOf(command: ShellCommand, options: string[], script: ShellCommand[]): string | undefined {
  const given = options.flatMap((word, at) =>
    /^(?:-[a-z]*m|--message)$/.test(word) ? (options[at + 1] ?? []) : (/^(?:--message=|-m)(.+)/s.exec(word)?.[1] ?? []),
  );
  const writer = script.find(
    ({ output }) => output && options.some((word) => word.replace(/^--file=/, "") === output.path),
  );
  const message = given[0] ?? inputOf(command) ?? (writer && printedBy(writer)) ?? "";
  // Agents pass a long message as "$(cat <<'EOF' … EOF)".
  return message
    .replace(/^\$\(cat <<.*/, "")
    .trim()
    .split("\n", 1)[0]
    ?.trim();
}
