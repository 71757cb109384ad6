import { withSubagents } from "../custom-types.ts";
import { contentText } from "../schema/content.ts";
import type { Session } from "../session.ts";
import { textArgument } from "../tools/tool-meaning.ts";
import { toolOutcome } from "../tools/tool-outcome.ts";
import { changeReader, type FinishedCall } from "./change-reader.ts";
import { type Commit, commitsMade, folderOfCommit } from "./commits.ts";
import { isWithin, pathFrom } from "./named-paths.ts";

/** Gathers the commits that a session's calls made. */
export class CommitLog {
  readonly #runs: { command: string; start: string; output: string; hasFailed: boolean; process?: string }[] = [];
  readonly #cwd: string;

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  add({ call, action, result }: FinishedCall<unknown>): void {
    const { state, process } = toolOutcome(result);
    const isCommit = action.kind === "shell" && state !== "declined" && action.command.includes("commit");
    if (isCommit) {
      const start = pathFrom(this.#cwd, textArgument(call, "folder") ?? ".");
      this.#runs.push({ command: action.command, start, output: "", hasFailed: false, process });
    }
    // What a command that outlived its call printed is told by later results.
    const goesOn = action.kind !== "shell" && process && this.#runs.findLast((run) => run.process === process);
    const run = isCommit ? this.#runs.at(-1) : goesOn;
    if (!run) return;
    run.output += `${contentText(result.content)}\n`;
    run.hasFailed = state === "failed";
  }

  /** Oldest first, without those that were amended. */
  get commits(): Commit[] {
    const commits: Commit[] = [];
    for (const { command, start, output, hasFailed } of this.#runs) {
      let folder: string | undefined;
      for (const { amends, ...commit } of commitsMade(command, output, hasFailed)) {
        folder ??= folderOfCommit(command, start);
        if (isBeside(folder, this.#cwd)) commit.elsewhere = folder;
        commits.splice(amends ? -1 : commits.length, 1, commit);
      }
    }
    return commits;
  }
}

/** Neither holds the other. A path that is not plainly absolute is given the benefit of the doubt. */
const isBeside = (a: string, b: string): boolean =>
  [a, b].every((one) => one.startsWith("/")) && !isWithin(a, b) && !isWithin(b, a);

/** The commits made on the active branch, by its subagents too. */
export function commitsOf(session: Session): Commit[] {
  const log = new CommitLog(session.header.cwd);
  const read = changeReader<undefined>({ pathsOnly: true });
  for (const entry of withSubagents(session.entries(session.path()))) {
    const finished = read(entry, undefined);
    if (finished) log.add(finished);
  }
  return log.commits;
}
