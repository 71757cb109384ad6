import { contentText, type FinishedCall, programOf, shellCommands, toolOutcome } from "@baton/session-format";

export interface Failure {
  command: string;
  /** The end of what it printed. */
  output: string;
}

/** These fail to say "not found" or "differs", or only set the scene. */
const ASIDE =
  /^(?:cd|echo|ls|cat|head|tail|sed|awk|wc|sort|tee|[ef]?grep|rg|find|which|type|test|\[|diff|sleep|export|true|pwd|kill|pkill|)$/;
const LOOKS = /^git (?:diff|grep|log|show|status|ls-files|rev-parse|config|branch)$/;
const LONGEST = { script: 50_000, output: 300 };

/** Follows a session's calls, to tell the last command that failed and has not worked since. */
export class OpenFailure {
  #open: { failure: Failure; jobs: string[]; turn: number }[] = [];
  readonly #running = new Map<string, string>();

  add({ action, result }: FinishedCall<unknown>, turn: number): void {
    const { state, exitCode, process } = toolOutcome(result);
    const command = action.kind === "shell" ? action.command : this.#running.get(process ?? "");
    if (!command || command.length > LONGEST.script || state === "declined") return;
    if (process && exitCode === undefined && state !== "failed") return void this.#running.set(process, command);
    const jobs = jobsOf(command);
    this.#open = this.#open.filter((one) => !one.jobs.some((job) => jobs.includes(job)));
    const output = contentText(result.content)
      .trim()
      .slice(-LONGEST.output)
      .replace(/\p{Surrogate}/u, "");
    if (state === "failed" && jobs.length > 0) this.#open.push({ failure: { command, output }, jobs, turn });
  }

  /** Undefined if it came before `turn`. */
  since(turn: number): Failure | undefined {
    const last = this.#open.at(-1);
    return last && last.turn >= turn ? last.failure : undefined;
  }
}

/** What a script is for, such as `go test` or `npm run lint`, whatever its options and files. */
function jobsOf(script: string): string[] {
  return shellCommands(script).flatMap((command) => {
    const [program, args] = programOf(command);
    const verbs = args.filter((word) => /^[a-z][\w:-]*$/.test(word));
    const job = [program, ...verbs.slice(0, verbs[0] === "run" || program === "gh" ? 2 : 1)].join(" ");
    return ASIDE.test(program) || LOOKS.test(job) ? [] : job;
  });
}
