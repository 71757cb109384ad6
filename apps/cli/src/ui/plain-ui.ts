import { openSync } from "node:fs";
import { isatty, WriteStream } from "node:tty";
import { printable } from "@baton/session-format";
import { interruptible } from "../signals.ts";
import { openInBrowser } from "./browser.ts";
import { readLine } from "./read-line.ts";
import { writeDocument } from "./stdout.ts";
import { type Choice, isYes, type Ui, type Work } from "./ui.ts";

/** Lines on stdout and stderr: for scripts, for flags that do one job, and before the terminal UI starts. */
export class PlainUi implements Ui {
  readonly canAsk = isatty(0);
  readonly interactive = this.canAsk && isatty(1);
  #midLine = false;

  /** Text as it arrives. Whatever is written next starts on a line of its own. */
  stream(text: string): void {
    const safe = printable(text);
    process.stdout.write(safe);
    if (safe) this.#midLine = !safe.endsWith("\n");
  }

  endLine(): void {
    if (this.#midLine) this.stream("\n");
  }

  print(text: string): void {
    this.endLine();
    this.stream(`${text}\n`);
  }

  table(rows: [string, string][]): void {
    const width = Math.max(...rows.map(([term]) => term.length));
    this.print(rows.map(([term, meaning]) => `${term.padEnd(width)}  ${meaning}`).join("\n"));
  }

  note(text: string): void {
    this.endLine();
    process.stderr.write(`${printable(text)}\n`);
  }

  warn(text: string): void {
    this.note(`Warning: ${text}`);
  }

  error(text: string, options: { refusal?: boolean } = {}): void {
    if (options.refusal) this.warn(text);
    else this.note(text);
    process.exitCode ||= 1;
  }

  async confirm(question: string, subject?: string): Promise<boolean> {
    return isYes(await this.ask(question, { subject }));
  }

  async choose<Value>(title: string, choices: Choice<Value>[]): Promise<Value | undefined> {
    const subject = [title, ...choices.map(({ label }, index) => `  ${index + 1}. ${label}`), ""].join("\n");
    return choices[Number(await this.ask(`Choose 1-${choices.length}:`, { subject })) - 1]?.value;
  }

  async ask(question: string, { subject, signal }: Parameters<Ui["ask"]>[1] = {}): Promise<string | undefined> {
    if (!this.canAsk) return undefined;
    const terminal = this.#terminal();
    if (subject) terminal.write(`${printable(subject)}\n`);
    return (await readLine({ prompt: `${printable(question)} `, output: terminal, signal }))?.trim();
  }

  async askSecret(question: string): Promise<string | undefined> {
    if (!this.canAsk) return undefined;
    const terminal = this.#terminal();
    const answer = await readLine({ onHidden: () => terminal.write(`${printable(question)} `) });
    terminal.write("\n");
    return answer;
  }

  /** A question that went into a pipe or a log would look like a hang. */
  #terminal(): WriteStream {
    this.endLine();
    return isatty(2) ? process.stderr : new WriteStream(process.platform === "win32" ? openSync("CONOUT$", "w") : 0);
  }

  busy<Result>(label: string | undefined, work: Work<Result>): Promise<Result> {
    if (label) this.note(label);
    return interruptible((signal) => work(signal, (next) => this.note(next)));
  }

  async open(target: string): Promise<void> {
    if (this.interactive) await openInBrowser(target);
  }

  copy(pieces: Iterable<string>): Promise<void> {
    this.endLine();
    return writeDocument(pieces);
  }

  setEditorText(text: string): void {
    this.print(text);
  }

  clearStatus(): void {}

  repaint(): void {}
}
