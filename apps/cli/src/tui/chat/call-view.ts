import { type Content, contentBlocks, type ToolAction, type ToolCall, toolAction } from "@baton/session-format";
import { hang, oneLine } from "../layout.ts";
import { accent, bold, dim, green, red, type Style, yellow } from "../style.ts";
import { Block, type Frame, folded, MAX_SHOWN } from "./block.ts";

type State = "running" | "done" | "failed" | "interrupted";

/** The shapes differ too, for a terminal without colour. */
const MARKS: Record<State, string> = {
  running: accent("○ "),
  done: green("● "),
  failed: red("✗ "),
  interrupted: yellow("◌ "),
};

const diffLine: Style = (line) => (line.startsWith("+") ? green : line.startsWith("-") ? red : dim)(line);

/** A tool call or a shell command, with its output folded under it. */
export class CallView {
  readonly block = new Block((frame) => this.#draw(frame));
  readonly #name: string;
  readonly #subject: string;
  readonly #action: ToolAction;
  #state: State;
  #output = "";

  constructor(call: Pick<ToolCall, "name" | "arguments">, state: State, shownName = call.name) {
    this.#name = oneLine(shownName);
    this.#action = toolAction(call);
    this.#subject = subjectOf(this.#action, call);
    this.#state = state;
  }

  /** A command that the user typed. */
  static shell(prefix: string, command: string): CallView {
    return new CallView({ name: "bash", arguments: { command } }, "running", prefix);
  }

  addOutput(delta: string): void {
    this.#output = (this.#output + delta).slice(-MAX_SHOWN - 1);
    this.block.changed();
  }

  finish(output: string, failed: boolean): void {
    this.#state = failed ? "failed" : "done";
    this.#output = output;
    this.block.changed();
  }

  interrupt(): void {
    this.#state = "interrupted";
    this.block.changed();
  }

  #draw({ width, ...frame }: Frame): string[] {
    const mark = `${MARKS[this.#state]}${bold(this.#name)} `;
    const subject = folded(
      this.#subject,
      { ...frame, width: width - this.#name.length - 3 },
      { lines: 3, prose: true },
    );
    const body = this.#body({ ...frame, width: width - 4 });
    if (this.#state === "interrupted") body.push(yellow("Interrupted"));
    return [...hang(mark, subject.length > 0 ? subject : [""]), ...body.map((line) => `  ${dim("│")} ${line}`)];
  }

  #body(frame: Frame): string[] {
    const action = this.#action;
    const output = this.#output;
    if (action.kind === "shell") return folded(output, frame, { lines: 5, keep: "end" });
    if (this.#state === "failed") return folded(output, frame, { lines: 5, prose: true, style: red });
    if (action.kind === "read" || this.#name === "todo") return folded(output, frame, { lines: 0 });
    if (action.kind === "write") return folded(action.content, frame, { lines: 5 });
    if (action.kind === "other") return folded(output, frame, { lines: 5 });
    const diff = action.kind === "patch" ? action.patch : action.replacements.map(changedLines).join("\n…\n");
    return folded(diff, frame, { lines: 12, style: diffLine });
  }
}

function subjectOf(action: ToolAction, call: Pick<ToolCall, "name" | "arguments">): string {
  if (action.kind === "shell") return action.command;
  if (action.kind === "patch") return action.paths.join(", ");
  if (action.kind !== "other") return action.path;
  return call.name === "todo" || Object.keys(call.arguments).length === 0 ? "" : JSON.stringify(call.arguments);
}

/** Without the lines at either end that only say where the change is. */
function changedLines({ oldText, newText }: { oldText: string; newText: string }): string {
  const [before, after] = [oldText.split("\n"), newText.split("\n")];
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  const marked = (lines: string[], sign: string): string[] =>
    lines.slice(start, lines.length - end).map((line) => `${sign} ${line}`);
  return [...marked(before, "-"), ...marked(after, "+")].join("\n");
}

export function shownText(content: Content): string {
  return contentBlocks(content)
    .flatMap((block) => (block.type === "text" ? block.text : block.type === "image" ? `[${block.mimeType}]` : []))
    .join("\n");
}
