import { ProcessTerminal, TuiMainScreen, type TuiMainScreenRenderState, visibleWidth } from "@earendil-works/pi-tui";

/** What pi-tui sends before it draws everything again: it clears the screen and the whole scrollback. */
const WIPE = "\x1b[2J\x1b[H\x1b[3J";
/** Clears from this line down. Not from the first column: at the top of the screen, tmux would file it as history. */
const ERASE_DOWN = "\r\x1b[2K\x1b[C\x1b[J\r";

/** A terminal whose output can be held back and looked at. */
class HoldingTerminal extends ProcessTerminal {
  held: string[] | undefined;

  override write(data: string): void {
    if (this.held) this.held.push(data);
    else super.write(data);
  }
}

/**
 * pi-tui's screen, without the wipe of the scrollback, which also holds what the user ran before Baton. In its place,
 * Baton's lines on the screen are erased and the chat is printed from the first line that has to change.
 */
export class ScrollbackKeepingScreen extends TuiMainScreen {
  readonly #terminal: HoldingTerminal;
  #fromTop = false;

  constructor() {
    const terminal = new HoldingTerminal();
    super(terminal, true);
    this.#terminal = terminal;
  }

  /** The next frame is another chat. If it cannot be drawn in place, it is printed whole. */
  beginAnew(): void {
    this.#fromTop = true;
  }

  protected override doRender(): void {
    const before = this.captureRenderState();
    const held: string[] = [];
    this.#terminal.held = held;
    try {
      super.doRender();
    } finally {
      this.#terminal.held = undefined;
    }
    const [start = "", whole] = held.join("").split(WIPE);
    if (whole === undefined) this.#terminal.write(start);
    else this.#terminal.write(start + this.#redraw(before, whole.split("\r\n")));
    this.#fromTop = false;
  }

  #redraw(before: TuiMainScreenRenderState, lines: string[]): string {
    const { columns, rows } = this.#terminal;
    const { previousLines: old, hardwareCursorRow } = before;
    // The terminal has wrapped the old lines at its new width. This finds the first that is still on the screen.
    let top = hardwareCursorRow;
    let up = 0;
    while (top > 0 && up < rows - 1) up += Math.ceil(visibleWidth(old[--top] ?? "") / columns) || 1;

    let from = lines.length - Math.max(rows, old.length - top);
    if (before.previousWidth === columns) {
      const now = this.captureRenderState().previousLines;
      const changed = old.findIndex((line, at) => line !== now[at]);
      from = Math.min(lines.length - rows, top, changed === -1 ? top : changed);
    }
    return `${up ? `\x1b[${up}A` : ""}${ERASE_DOWN}${lines.slice(this.#fromTop ? 0 : Math.max(0, from)).join("\r\n")}`;
  }
}
