import { isatty } from "node:tty";
import { printable } from "@baton/session-format";
import { interruptible } from "../signals.ts";
import { openInBrowser } from "./browser.ts";
import { writeDocument } from "./stdout.ts";
import type { Choice, Ui, Work } from "./ui.ts";

/** Lines on stdout and stderr: for scripts, for flags that do one job, and before the terminal UI starts. */
export class PlainUi implements Ui {
  readonly interactive = isatty(0) && isatty(1);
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

  async confirm(question: string): Promise<boolean> {
    return /^y(es)?$/i.test(await this.#ask(question));
  }

  async choose<Value>(title: string, choices: Choice<Value>[]): Promise<Value | undefined> {
    const list = choices.map(({ label }, index) => `  ${index + 1}. ${label}\n`).join("");
    if (this.interactive) this.note(`${title}\n${list}`);
    return choices[Number(await this.#ask(`Choose 1-${choices.length}:`)) - 1]?.value;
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

  async #ask(question: string): Promise<string> {
    if (!this.interactive) return "";
    const { createInterface } = await import("node:readline");
    const lines = createInterface({ input: process.stdin, output: process.stderr });
    return new Promise((resolve) => {
      // Ctrl+C and Ctrl+D close the interface without an answer.
      lines.once("close", () => resolve(""));
      lines.question(`${printable(question)} `, (answer) => {
        resolve(answer.trim());
        lines.close();
      });
    });
  }
}
