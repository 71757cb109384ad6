import { inputOf, LONGEST_SCRIPT, programOf } from "./shell-changes.ts";
import { type ShellCommand, shellCommands } from "./shell-commands.ts";

export interface Commit {
  /** Absent if git printed none. */
  hash?: string;
  subject: string;
}

const REPORT = /^\[[^\]\n]{1,200} ([\da-f]{7,})\] (.*)/gm;
const LOG_LINE = /^(?:\* )?([\da-f]{7,40}) (?:\([^)\n]*\) )?(.+)/gm;
const REFUSED =
  /^(?:nothing (?:added )?to commit|no changes added to commit|Aborting commit|fatal: |husky - .* failed)/m;
/** git's own options that take the next word. */
const TAKES_VALUE = /^(?:-[Cc]|--git-dir|--work-tree)$/;

/** The commits that a shell script made: those that git reported, and those that it was told to make quietly. */
export function commitsMade(script: string, output: string, hasFailed = false): Commit[] {
  if (!/\bcommit\b/.test(script) || !/\bgit\b/.test(script) || script.length > LONGEST_SCRIPT) return [];
  const reported = linesLike(REPORT, output);
  const others = shellCommands(script).flatMap((command): Commit[] => {
    const subject = subjectOf(command);
    if (!subject || reported.some((one) => one.subject.startsWith(subject))) return [];
    const logged = commitsListed(output).find((one) => one.subject.startsWith(subject));
    // A subject that the shell expanded is not the one that git reported.
    const isUnsure = hasFailed || REFUSED.test(output) || (reported.length > 0 && /[$`]/.test(subject));
    return logged ? [logged] : isUnsure ? [] : [{ subject }];
  });
  return [...reported, ...others];
}

/** The commits in the output of `git log --oneline`. */
export const commitsListed = (output: string): Commit[] => linesLike(LOG_LINE, output);

const linesLike = (pattern: RegExp, output: string): Commit[] =>
  Array.from(output.matchAll(pattern), ([, hash, subject = ""]) => ({ hash, subject: subject.trim() }));

function subjectOf(command: ShellCommand): string | undefined {
  const [program, args] = programOf(command);
  const verb = args.findIndex((word, at) => !word.startsWith("-") && !TAKES_VALUE.test(args[at - 1] ?? ""));
  if (program !== "git" || args[verb] !== "commit" || args.includes("--dry-run")) return undefined;
  const options = args.slice(verb + 1);
  const given = options.flatMap((word, at) =>
    /^(?:-[a-z]*m|--message)$/.test(word) ? (options[at + 1] ?? []) : (/^(?:--message=|-m)(.+)/s.exec(word)?.[1] ?? []),
  );
  const message = given[0] ?? inputOf(command) ?? "";
  // Agents pass a long message as "$(cat <<'EOF' … EOF)".
  return message
    .replace(/^\$\(cat <<.*/, "")
    .trim()
    .split("\n", 1)[0]
    ?.trim();
}
