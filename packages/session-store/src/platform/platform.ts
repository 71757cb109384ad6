export type Env = Record<string, string | undefined>;

/** What differs between operating systems. */
export interface Platform {
  /** Quotes one word of a command that the user will paste into a shell. */
  shellWord(word: string): string;
  /** The program that runs a command given after `-c`: bash wherever there is one. */
  shell(env: Env): string;
  /** A name for the terminal on stdin that the next program started there gets too. */
  terminal(env: Env): string | undefined;
  /** @internal Whether a program must be started `detached` for `signalGroup` to reach all that it starts. */
  readonly hasGroups: boolean;
  /** @internal Signals a program and all that it started, if any of them still runs. */
  signalGroup(child: { pid?: number }, signal: NodeJS.Signals): void;
  /** @internal The id of a process that has the file at this real path open for writing, if the system tells. */
  writerOf(path: string): number | undefined;
  /** @internal Whether execa's result means that the program is not installed. */
  wasMissing(program: string, result: { code?: string; exitCode?: number }, env: Env): boolean;
}

/** The parts that only the store uses. */
export interface StorePlatform extends Platform {
  /** Digits that, with its pid, name this process for good. "0" if unknown. */
  startMark(): string;
  /** Whether the process that now has `pid` is the one that gave `mark`. True if the system does not tell. */
  isSameProcess(pid: number, mark: string): boolean;
  /** Whether `isSameProcess` has to run a program, and so should be asked only when in doubt. */
  readonly slowToAsk: boolean;
  /** Gives `from` the name `to` in one step. Nothing in this process may have `to` open. */
  replaceFile(from: string, to: string): void;
}
